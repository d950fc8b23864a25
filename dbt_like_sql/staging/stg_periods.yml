description: >
  How long each period lasted. A source with actions must supply it. For a match with no rows, core
  takes a first half of 45 minutes and a second that runs to the last thing that happened.
grain: period of a match
key: [match_id, period_id]
skip_if_empty: the source does not time its periods
columns:
  match_id:
  period_id: integer | 1 to 4; shoot-outs are left out.
  duration_seconds: double | Length with stoppage time; no action of the period is later.
