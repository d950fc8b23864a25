-- The order of play is right where the timestamps run backwards.
with corrections as (
    select
        rowid as row_id,
        coalesce(max(time_seconds) over play, 0) as latest_seconds
    from events
    window
        play as (
            partition by match_id, period_id order by event_index, rowid rows unbounded preceding
        )
    qualify latest_seconds is distinct from time_seconds
)

select
    events.* replace (coalesce(corrections.latest_seconds, events.time_seconds) as time_seconds),
    event_order(events.event_index, events.rowid) as event_order
from events
left join corrections on events.rowid = corrections.row_id
