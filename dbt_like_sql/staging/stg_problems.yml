description: >
  What only the provider's reader can know to be wrong with a match, such as a broken file. Core adds
  its own findings (no line-up, goals that miss the score, too many players) in match_quality.
grain: problem with a match
key: [match_id, reason]
skip_if_empty: the reader found nothing wrong
columns:
  match_id:
  severity: varchar | excluded sets the match aside; warning keeps it; note keeps it ok, and counts what was left out.
  reason: varchar | What is wrong, naming the file where there is one.
