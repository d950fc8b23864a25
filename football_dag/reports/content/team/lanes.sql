-- The rows of the zone map, added up. A lane stands out when it is a tenth above the average
-- side's, and by more than the team's own matches vary (one-sided, 95%).
with by_match as (
    select
        match_id,
        team_id,
        side_zones.is_own,
        side_zones.y_bin,
        side_zones.minutes,
        sum(side_zones.xt) as xt,
        sum(side_zones.average) as average
    from side_zones
    semi join chosen using (match_id, team_id)
    group by all
),

rates as (
    select
        team_id,
        is_own,
        y_bin,
        90 * sum(xt) / sum(minutes) as value,
        min(average) as league,
        stddev(90 * xt / minutes) / sqrt(count(*)) as error
    from by_match
    group by all
)

select
    team_id as file_of,
    rates.is_own,
    rates.y_bin,
    rates.value,
    rates.league,
    if(evidence.is_thin, null, rates.value / nullif(rates.league, 0) - 1) as gap,
    gap >= 0.1 as is_high,
    is_high and rates.value - rates.league > 1.645 * rates.error as is_clear
from rates
inner join evidence using (team_id)
order by file_of asc, rates.is_own asc, rates.y_bin desc
