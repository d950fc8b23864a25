with records as (
    select
        team_id,
        count(*) as played,
        count(*) filter (chosen.points = 3) as won,
        count(*) filter (chosen.points = 1) as drawn,
        count(*) filter (chosen.points = 0) as lost,
        sum(chosen.scored)::integer as goals_for,
        sum(chosen.conceded)::integer as goals_against,
        avg(chosen.xg_for) as xg_for,
        avg(chosen.xg_against) as xg_against,
        weighted_avg(chosen.xt_for, chosen.minutes) as xt_for,
        weighted_avg(chosen.xt_against, chosen.minutes) as xt_against,
        avg(stats.completed_passes) as completed_passes,
        100 * avg(stats.possession) as possession,
        100 * avg(stats.field_tilt) as field_tilt,
        avg(stats.ppda) as ppda
    from chosen
    left join team_match_stats as stats using (match_id, team_id)
    group by team_id
),

-- Ranks are among teams that are known about equally well, which the opponents in a season of one
-- club's matches are not.
seen as (
    select
        team_id,
        count(*) >= greatest(getvariable('fewest_matches'), max(count(*)) over () / 3) as is_known
    from sides
    where is_played
    group by team_id
),

shapes as (
    select
        team_id,
        got_formations.formation,
        bool_or(got_formations.is_inferred) as is_inferred
    from got_formations
    inner join chosen using (match_id, team_id)
    group by team_id, got_formations.formation
    qualify
        row_number() over (partition by team_id order by count(*) desc, max(chosen.number) desc) = 1
),

strength as (
    select
        team_id,
        arg_max(net, round) as strength
    from team_strength
    group by team_id
)

select
    team_id,
    teams.team_name,
    md5(team_id)[:10] as file,
    records.* exclude (team_id),
    evidence.used,
    evidence.regular_minutes,
    coalesce(evidence.is_thin, true) as is_thin,
    seen.is_known and count(*) filter (seen.is_known) over () >= 4 as is_ranked,
    standings.rank,
    standings.points,
    expected_table.expected_rank,
    expected_table.expected_points,
    standings.points - expected_table.expected_points as luck,
    strength.strength,
    shapes.formation,
    shapes.is_inferred as is_formation_inferred,
    got_teams.got_direct,
    got_teams.got_direct_low,
    got_teams.got_direct_high,
    got_teams.threats_p90,
    got_unrated_teams.reason as got_reason
from teams
left join records using (team_id)
left join evidence using (team_id)
left join seen using (team_id)
left join standings using (team_id)
left join expected_table using (team_id)
left join strength using (team_id)
left join shapes using (team_id)
left join got_teams using (team_id)
left join got_unrated_teams using (team_id)
order by
    standings.rank asc, 3 * records.won + records.drawn desc, teams.team_name asc, team_id asc
