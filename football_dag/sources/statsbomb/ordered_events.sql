-- A third of the events only echo another.
with in_play as not materialized (
    select
        *,
        event_order(event_index, place) as event_order
    from numbered_events
    where type_name not in ('Ball Receipt*', 'Pressure') and period_id between 1 and 4
),

-- The order of play is right where the timestamps run backwards.
corrections as (
    select
        match_id,
        event_order,
        coalesce(max(time_seconds) over play, 0) as latest_seconds
    from in_play
    window play as (partition by match_id, period_id order by event_order rows unbounded preceding)
    qualify latest_seconds is distinct from time_seconds
)

select
    in_play.* replace (
        coalesce(fix.latest_seconds, in_play.time_seconds) as time_seconds,
        statsbomb_x(centre(in_play.start_x, cells.is_shot is not null)) as start_x,
        statsbomb_y(centre(in_play.start_y, cells.is_shot is not null)) as start_y,
        statsbomb_x(centre(in_play.end_x, cells.is_shot is not null)) as end_x,
        statsbomb_y(centre(in_play.end_y, cells.is_shot is not null)) as end_y
    )
from in_play
left join cells
    on in_play.match_id = cells.match_id and (in_play.type_name = 'Shot') = cells.is_shot
left join corrections as fix
    on in_play.match_id = fix.match_id and in_play.event_order = fix.event_order
