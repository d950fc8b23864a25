select
    chosen.team_id as file_of,
    managers.manager_name,
    min(chosen.kickoff) as kickoff,
    count(*) as matches,
    avg(chosen.points) as points,
    avg(chosen.xg_for) as xg_for,
    avg(chosen.xg_against) as xg_against
from chosen
inner join managers using (manager_id)
group by chosen.team_id, manager_id, managers.manager_name
order by file_of asc, max(chosen.number) desc
