-- Plain tables have no manager ids, so a manager is known by name.
select
    match_id,
    kickoff,
    if(home_goals is null, 'not yet played', 'played') as status,
    home_team_id,
    home_team as home_team_name,
    away_team_id,
    away_team as away_team_name,
    home_goals,
    away_goals,
    stage,
    null as round,
    false as is_neutral,
    home_manager as home_manager_id,
    home_manager as home_manager_name,
    away_manager as away_manager_id,
    away_manager as away_manager_name,
    home_rank,
    away_rank
from plain_matches
