select
    match_id,
    kickoff,
    home_team_id,
    coalesce(home_team_name, home_team_id) as home_team_name,
    away_team_id,
    coalesce(away_team_name, away_team_id) as away_team_name,
    case when status = 'played' then home_goals end as home_goals,
    case when status = 'played' then away_goals end as away_goals,
    stage,
    round,
    coalesce(is_neutral, false) as is_neutral,
    status = 'played' as is_played,
    status
from listed_matches
