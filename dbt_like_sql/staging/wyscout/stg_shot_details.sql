-- Wyscout's other tags on a shot describe what came of it.
select
    match_id,
    event_id as shot_id,
    list_contains(tags, 1901) as is_counter_attack,
    null as is_first_time,
    null as is_under_pressure,
    null as is_one_on_one,
    null as is_open_goal,
    null as is_aerial,
    null as technique
from wyscout_events
where subtype_id in (33, 35, 100) and event_id is not null
