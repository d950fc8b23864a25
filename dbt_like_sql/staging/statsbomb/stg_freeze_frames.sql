select
    match_id,
    event_id as shot_id,
    generate_subscripts(freeze_frame, 1) as place,
    unnest(freeze_frame, recursive := true)
from statsbomb_events
where freeze_frame is not null and event_id is not null
