with elsewhere as (
    select
        got_lineups.team_id,
        got_lineups.formation,
        count(distinct got_lineups.match_id) as uses
    from got_lineups
    anti join chosen using (match_id, team_id)
    group by all
)

select
    team_id as file_of,
    formation,
    count(*) as uses,
    min(elsewhere.uses) as uses_elsewhere,
    bool_or(got_formations.is_inferred) as is_inferred,
    bool_or(got_formations.is_main_cluster) as is_in_circuits,
    avg(chosen.points) as points,
    avg(chosen.xg_for) as xg_for,
    avg(chosen.xg_against) as xg_against
from got_formations
inner join chosen using (match_id, team_id)
left join elsewhere using (team_id, formation)
group by team_id, formation
order by file_of asc, count(*) desc, max(chosen.number) desc
