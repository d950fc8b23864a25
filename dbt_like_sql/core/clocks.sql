select * from periods
union all
select
    match_id,
    null as period_id,
    0 as start_minute,
    max(end_minute) as end_minute
from periods
group by match_id
