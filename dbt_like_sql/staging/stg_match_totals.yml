description: >
  Each side's totals, from a source that has nothing finer. A match with rows here needs no
  line-ups, even if its totals are null.
grain: team in a played match
key: [match_id, team_id]
skip_if_empty: the source is not a file of results
columns:
  match_id:
  team_id:
  shots: integer | Shots, if given.
  shots_on_target: integer | Shots on target, if given.
