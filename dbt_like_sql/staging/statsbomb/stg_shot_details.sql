select
    match_id,
    event_id as shot_id,
    unnest(shot_details)
from statsbomb_events
where type_name = 'Shot' and event_id is not null
