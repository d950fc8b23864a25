select
    team_id as file_of,
    got_formations.formation,
    count(*) as uses,
    bool_or(got_formations.is_inferred) as is_inferred,
    bool_or(got_formations.is_main_cluster) as is_in_circuits,
    avg(chosen.points) as points,
    avg(chosen.xg_for) as xg_for,
    avg(chosen.xg_against) as xg_against
from got_formations
inner join chosen using (match_id, team_id)
group by team_id, got_formations.formation
order by file_of asc, uses desc, max(chosen.number) desc
