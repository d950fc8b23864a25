select
    match_id,
    home_shootout_goals as home_goals,
    away_shootout_goals as away_goals
from feed_matches
where home_shootout_goals + away_shootout_goals > 0
