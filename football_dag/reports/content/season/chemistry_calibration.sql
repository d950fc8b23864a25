with regulars as (
    select * from chemistry_predictions
    where unseen_jxt_p90 is not null
    qualify unseen_minutes >= max(unseen_minutes) over () / 4
),

binned as (
    select
        predicted_jxt_p90,
        unseen_jxt_p90 as jxt_p90,
        ntile(10) over (order by predicted_jxt_p90, unseen_jxt_p90) as bin
    from regulars
)

select
    avg(predicted_jxt_p90) as predicted,
    avg(jxt_p90) as observed,
    observed - 1.96 * stddev(jxt_p90) / sqrt(count(*)) as low,
    observed + 1.96 * stddev(jxt_p90) / sqrt(count(*)) as high,
    count(*) as n
from binned
group by bin
having count(*) >= 5
order by bin
