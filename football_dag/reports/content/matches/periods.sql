select
    match_id,
    period_id,
    round(start_minute, 2) as start_minute
from periods
order by match_id, period_id
