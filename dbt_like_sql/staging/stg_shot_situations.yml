description: What led to a shot, where the provider says. Otherwise core goes by the last restart.
grain: shot
key: [match_id, event_id]
ephemeral: true
skip_if_empty: the source does not say what led to its shots
columns:
  match_id:
  event_id: varchar | The shot, as in stg_actions.
  situation: varchar | open_play, corner or set_piece.
