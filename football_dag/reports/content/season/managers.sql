select * exclude (team_name) from manager_ratings
order by manager_id
