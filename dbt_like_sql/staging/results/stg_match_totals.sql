select
    match_id,
    unnest([home_team_id, away_team_id]) as team_id,
    unnest([totals.home_shots, totals.away_shots]) as shots,
    unnest([totals.home_shots_on_target, totals.away_shots_on_target]) as shots_on_target
from listed_results
where home_goals is not null
