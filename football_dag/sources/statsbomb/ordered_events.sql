-- A third of the events only echo another.
with in_play as not materialized (
    select
        *,
        event_order(event_index, rowid) as event_order
    from events
    where type_name not in ('Ball Receipt*', 'Pressure') and period_id between 1 and 4
),

-- The order of play is right where the timestamps run backwards.
corrections as (
    select
        event_order,
        coalesce(max(time_seconds) over play, 0) as latest_seconds
    from in_play
    window play as (partition by match_id, period_id order by event_order rows unbounded preceding)
    qualify latest_seconds is distinct from time_seconds
)

select in_play.* replace (coalesce(fix.latest_seconds, in_play.time_seconds) as time_seconds)
from in_play
left join corrections as fix using (event_order)
