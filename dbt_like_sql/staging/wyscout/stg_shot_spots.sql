select
    match_id,
    start_x as x,
    start_y as y,
    subtype_id = 35 as is_penalty
from wyscout_events
where subtype_id in (33, 35, 100)
