with created as (
    select
        team_id,
        threat.player_id,
        sum(threat.xt) as xt
    from threat
    semi join chosen using (match_id, team_id)
    group by all
),

totals as (
    select
        team_id,
        player_id,
        count(*) as matches,
        count(*) filter (stats.is_starter) as starts,
        count(spells.on_clock) as came_on,
        quantile_disc(spells.on_clock, 0.5) as came_on_minute,
        sum(stats.minutes) as minutes_played,
        sum(stats.goals) as goals,
        sum(stats.assists) as assists,
        sum(stats.shots) as shots,
        sum(stats.xg) as xg,
        sum(stats.xa) as xa,
        90 * sum(stats.completed_passes) / minutes_played as completed_passes_p90,
        90 * sum(stats.action_value) / minutes_played as action_value_p90
    from player_match_stats as stats
    left join spells using (match_id, team_id, player_id)
    semi join chosen using (match_id, team_id)
    group by team_id, player_id
)

select
    team_id as file_of,
    totals.*,
    round(totals.minutes_played)::integer as minutes,
    90 * created.xt / totals.minutes_played as xt_p90,
    minutes >= evidence.regular_minutes as is_regular
from totals
inner join evidence using (team_id)
left join created using (team_id, player_id)
order by file_of asc, totals.minutes_played desc, player_id asc
