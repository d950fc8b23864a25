select
    match_id,
    start_x as x,
    start_y as y,
    subtype_name = 'Penalty' as is_penalty
from statsbomb_events
where type_name = 'Shot'
