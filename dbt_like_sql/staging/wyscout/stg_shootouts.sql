select
    match_id,
    any_value(shootout_goals) filter (is_home) as home_goals,
    any_value(shootout_goals) filter (not is_home) as away_goals
from wyscout_team_sheets
group by match_id
having sum(shootout_goals) > 0
