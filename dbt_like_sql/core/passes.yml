description: Completed passes between known team-mates, restarts included.
grain: match and ordered pair of team-mates with a completed pass
key: [match_id, team_id, passer_id, receiver_id]
optional_inputs: [stg_passes, actions]
skip_if_empty: the source has neither on-ball actions nor pass counts
columns:
  match_id:
  team_id:
  passer_id:
  receiver_id:
  passes: integer | Completed passes.
