description: Where the other players stood when a shot was struck, in the shooter's frame.
grain: player in view of a shot
key: [match_id, shot_id, place]
ephemeral: true
skip_if_empty: the source has no freeze frames
columns:
  match_id:
  shot_id:
  place: integer | The player's number within the frame.
  x:
  y:
  is_teammate: boolean | Whether the player is on the shooter's side.
  is_keeper: boolean | Whether the player is a goalkeeper.
