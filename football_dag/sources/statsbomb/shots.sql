with shots as (
    select distinct on (match_id, event_id)
        match_id,
        event_id,
        is_counter_attack,
        under_pressure,
        shot
    from events
    where event_id is not null and period_id between 1 and 4
    order by match_id, event_id, rowid
),

parsed as (
    select
        *,
        match_id in (
            select cells.match_id from cells
            where cells.is_shot
        ) as is_cell,
        from_json(shot, '{
            "first_time": "boolean", "one_on_one": "boolean", "open_goal": "boolean",
            "aerial_won": "boolean", "technique": {"name": "varchar"},
            "freeze_frame": [
                {"location": ["double"], "teammate": "boolean", "position": {"name": "varchar"}}
            ]
        }') as details
    from shots
)

select
    match_id,
    event_id as shot_id,
    is_counter_attack,
    coalesce(details.first_time, false) as is_first_time,
    coalesce(under_pressure, false) as is_under_pressure,
    coalesce(details.one_on_one, false) as is_one_on_one,
    coalesce(details.open_goal, false) as is_open_goal,
    coalesce(details.aerial_won, false) as is_aerial,
    details.technique.name as technique,
    [
        {
            'x': statsbomb_x(centre(other.location[1], is_cell)),
            'y': statsbomb_y(centre(other.location[2], is_cell)),
            'is_teammate': other.teammate,
            'is_keeper': other.position.name = 'Goalkeeper'
        }
        for other in details.freeze_frame
    ] as freeze_frame
from parsed
