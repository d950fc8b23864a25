with sides as (
    select
        match_id,
        home_team_id as team_id,
        home_goals as scored,
        away_goals as conceded
    from fixtures
    where is_played
    union all
    select
        match_id,
        away_team_id,
        away_goals,
        home_goals
    from fixtures
    where is_played
),

records as (
    select
        sides.team_id,
        count(*) as played,
        count(*) filter (sides.scored > sides.conceded) as won,
        count(*) filter (sides.scored = sides.conceded) as drawn,
        count(*) filter (sides.scored < sides.conceded) as lost,
        sum(sides.scored)::integer as goals_for,
        sum(sides.conceded)::integer as goals_against,
        avg(if(sides.team_id = xg.home_team_id, xg.home_xg, xg.away_xg)) as xg_for,
        avg(if(sides.team_id = xg.home_team_id, xg.away_xg, xg.home_xg)) as xg_against
    from sides
    left join expected_results as xg on sides.match_id = xg.match_id
    group by sides.team_id
),

threat as (
    select
        team_id,
        sum(created_xt_p90) as xt_for,
        sum(conceded_xt_p90) as xt_against
    from team_threat_zones
    group by team_id
),

passing as (
    select
        team_id,
        sum(passes) / count(distinct match_id) as passes
    from passes
    group by team_id
),

shapes as (
    select
        team_id,
        formation,
        count(*) as uses,
        bool_or(is_inferred) as is_inferred
    from got_formations
    group by team_id, formation
    qualify row_number() over (partition by team_id order by uses desc, formation asc) = 1
)

select
    teams.team_id,
    teams.team_name,
    md5(teams.team_id)[:10] as file,
    records.* exclude (team_id),
    expected_table.rank,
    expected_table.expected_rank,
    expected_table.points,
    expected_table.expected_points,
    expected_table.points - expected_table.expected_points as luck,
    threat.xt_for,
    threat.xt_against,
    passing.passes,
    shapes.formation,
    shapes.uses as formation_uses,
    shapes.is_inferred as is_formation_inferred,
    got_teams.got_direct,
    got_teams.got_direct_low,
    got_teams.got_direct_high,
    got_teams.threats_p90,
    got_teams.matches as got_matches,
    got_unrated_teams.reason as got_reason
from teams
left join records using (team_id)
left join expected_table using (team_id)
left join threat using (team_id)
left join passing using (team_id)
left join shapes using (team_id)
left join got_teams using (team_id)
left join got_unrated_teams using (team_id)
order by
    expected_table.rank asc,
    3 * records.won + records.drawn desc,
    teams.team_name,
    teams.team_id asc
