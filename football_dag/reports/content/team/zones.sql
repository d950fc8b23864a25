-- `gap` is the figure that the map prints, and the only one that the briefing may quote.
with rates as (
    select
        team_id,
        side_zones.is_own,
        side_zones.x_bin,
        side_zones.y_bin,
        90 * sum(side_zones.xt) / sum(side_zones.minutes) as value,
        min(side_zones.average) as league
    from side_zones
    semi join chosen using (match_id, team_id)
    group by all
)

select
    team_id as file_of,
    rates.* exclude (team_id),
    rates.value - rates.league as excess,
    greatest(0.03, max(abs(excess)) over (partition by team_id, rates.is_own)) as reach,
    case
        when not evidence.is_thin and least(abs(excess), rates.league) >= reach / 4
            then excess / rates.league
    end as gap
from rates
inner join evidence using (team_id)
order by file_of asc, rates.is_own asc, excess desc, rates.x_bin asc, rates.y_bin asc
