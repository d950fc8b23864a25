description: >
  Stretches with the same players and score, ending at every substitution, goal, sending-off and
  period end. A segment holds what happens after its start, up to and including its end, so the
  shot that scores belongs to the segment that it ends.
grain: segment of a match
key: [match_id, segment_id]
columns:
  match_id:
  segment_id:
  start_minute:
  end_minute:
  home_score:
  away_score:
  home_players:
  away_players:
checks:
  has_length:
    description: Every segment lasts some time.
    query: select * from segments where not end_minute > start_minute
