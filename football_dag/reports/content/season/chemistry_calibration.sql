with regulars as (
    select * from jxt_pairs
    qualify shared_minutes >= max(shared_minutes) over () / 4
),

binned as (
    select
        predictions.predicted_jxt_p90,
        regulars.jxt_p90,
        ntile(10) over (order by predictions.predicted_jxt_p90, regulars.jxt_p90) as bin
    from regulars
    inner join chemistry_predictions as predictions using (team_id, player_a_id, player_b_id)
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
