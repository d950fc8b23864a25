select
    home.match_id,
    home.kickoff,
    home.status,
    home.team_id as home_team_id,
    home.team_name as home_team_name,
    away.team_id as away_team_id,
    away.team_name as away_team_name,
    home.goals as home_goals,
    away.goals as away_goals,
    case when home.gameweek = 0 then 'knockout' when home.is_national then 'group' end as stage,
    nullif(home.gameweek, 0) as round,
    -- The files do not say who hosted a tournament.
    home.is_national or home.is_side_unknown as is_neutral,
    home.coach_id as home_manager_id,
    home.coach_name as home_manager_name,
    away.coach_id as away_manager_id,
    away.coach_name as away_manager_name,
    null as home_rank,
    null as away_rank
from wyscout_team_sheets as home
inner join wyscout_team_sheets as away on home.match_id = away.match_id
where home.is_home and not away.is_home
