-- Tag 101 is a goal, and is on the keeper's failed save (90 and 91) too; 102 is an own goal. Either
-- can be on any touch, so a corner that goes straight in is a goal, though not a shot.
select
    match_id,
    file_order as event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    list_contains(tags, 102) as is_own_goal
from wyscout_events
where list_contains(tags, 102) or (list_contains(tags, 101) and subtype_id not in (90, 91))
