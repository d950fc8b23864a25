select distinct on (match_id, event_id)
    match_id,
    event_id as shot_id,
    is_counter_attack,
    coalesce(first_time, false) as is_first_time,
    coalesce(under_pressure, false) as is_under_pressure,
    coalesce(one_on_one, false) as is_one_on_one,
    coalesce(open_goal, false) as is_open_goal,
    coalesce(aerial_won, false) as is_aerial,
    technique,
    [
        {
            'x': statsbomb_x(other.location[1]),
            'y': statsbomb_y(other.location[2]),
            'is_teammate': other.teammate,
            'is_keeper': other.position.name = 'Goalkeeper'
        }
        for other in freeze_frame
    ] as freeze_frame
from events
where event_id is not null
order by match_id, event_id, rowid
