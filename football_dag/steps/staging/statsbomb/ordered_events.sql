select
    * exclude (file_id, event_index, time_seconds),
    row_number() over play as event_order,
    -- The order of play is right where the timestamps run backwards.
    coalesce(max(time_seconds) over play, 0) as time_seconds
from events
window play as (partition by match_id, period_id order by event_index, rowid rows unbounded preceding)
