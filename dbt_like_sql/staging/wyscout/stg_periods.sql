select
    match_id,
    period_id,
    max(time_seconds) as duration_seconds
from wyscout_events
group by match_id, period_id
