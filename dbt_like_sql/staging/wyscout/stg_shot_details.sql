with duels_and_shots as (
    select
        match_id,
        event_id,
        subtype_id,
        list_contains(tags, 1901) as is_counter_attack,
        -- The events are stored in the order of play.
        case
            when
                lag(match_id) over () = match_id and lag(period_id) over () = period_id
                and time_seconds - lag(time_seconds) over () <= 1
                then lag(subtype_id) over ()
        end as subtype_just_before
    from wyscout_events
    where subtype_id in (10, 11, 12, 13, 33, 35, 100)
)

-- Wyscout's other tags on a shot describe what came of it. A duel just before stands for pressure.
select
    match_id,
    event_id as shot_id,
    is_counter_attack,
    null as is_first_time,
    coalesce(subtype_just_before between 10 and 13, false) as is_under_pressure,
    null as is_one_on_one,
    null as is_open_goal,
    coalesce(subtype_just_before = 10, false) as is_aerial,
    null as technique
from duels_and_shots
where subtype_id > 13
