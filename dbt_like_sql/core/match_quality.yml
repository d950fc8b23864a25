description: Whether each match is used, and what is wrong with it. An excluded match is in no other table but fixtures.
grain: listed match
key: [match_id]
optional_inputs: [stg_problems, matches, goals, segments, stints, shots, actions]
columns:
  match_id:
  status: text | ok, warning (used, with a flaw) or excluded (set aside).
  reason: text | Why it is not ok.
  notes: text | What was left out of a used match, with counts.
