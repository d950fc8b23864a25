description: Whether each match is used, and what is wrong with it. One that is excluded or not played is in no other table but fixtures.
grain: listed match
key: [match_id]
optional_inputs: [stg_problems, matches, goals, segments, stints, shots, actions]
columns:
  match_id:
  status: text | ok, warning (used, with a flaw), excluded (set aside) or not_played (to come, postponed, cancelled or withdrawn).
  reason: text | Why it is not ok.
  notes: text | What was left out of a used match, with counts.
checks:
  no_match_is_set_aside:
    description: Every match that was played is used.
    severity: warn
    query: select match_id, reason from match_quality where status = 'excluded'
