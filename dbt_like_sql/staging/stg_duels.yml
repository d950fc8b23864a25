description: Contests for the ball that one player won, with a row for each player in them.
grain: player in a duel
key: [match_id, event_order]
ephemeral: true
skip_if_empty: the source has no duels
columns:
  match_id:
  event_order: bigint | Unique within the match.
  period_id:
  time_seconds:
  team_id:
  player_id: varchar | The player, if known.
  kind: varchar | aerial, or ground for either side of a take-on or a tackle.
  is_won: boolean | Whether he won it.
