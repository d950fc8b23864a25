description: Each side's shots in a match, from a file of results.
grain: team in a match
key: [match_id, team_id]
columns:
  match_id:
  team_id:
  shots: integer | Shots; null where the file has none, as for a match that was awarded.
  shots_on_target: integer | Shots on target; null likewise.
