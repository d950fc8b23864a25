select distinct on (manager_id)
    manager_id,
    manager_name
from team_managers
where manager_id is not null and manager_name is not null
order by manager_id asc, kickoff desc, match_id desc
