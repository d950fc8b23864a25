description: Pass counts from a source that lists them. For a match with no rows, core counts them from its actions.
grain: match and ordered pair of team-mates
key: [match_id, team_id, passer_id, receiver_id]
skip_if_empty: the source has no pass counts
columns:
  match_id:
  team_id:
  passer_id: varchar | Who passed.
  receiver_id: varchar | Who received.
  passes: integer | Completed passes.
