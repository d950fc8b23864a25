select
    match_id,
    kickoff,
    unnest([home_team_id, away_team_id]) as team_id,
    unnest([home_manager_id, away_manager_id]) as manager_id,
    unnest([home_manager_name, away_manager_name]) as manager_name
from listed_matches
where status = 'played'
