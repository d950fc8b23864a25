with binned as (
    select
        predicted_passes,
        actual_passes,
        least(floor(2 * sqrt(predicted_passes)), 9) as bin
    from pass_forecasts
    where predicted_passes is not null and actual_passes is not null
)

select
    avg(predicted_passes) as predicted,
    avg(actual_passes) as observed,
    observed - 1.96 * stddev(actual_passes) / sqrt(count(*)) as low,
    observed + 1.96 * stddev(actual_passes) / sqrt(count(*)) as high,
    count(*) as n
from binned
group by bin
having count(*) >= 20
order by bin
