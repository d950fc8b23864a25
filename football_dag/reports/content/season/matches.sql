select
    match_id,
    fixtures.kickoff,
    fixtures.stage,
    fixtures.round,
    fixtures.home_team_id,
    fixtures.away_team_id,
    fixtures.home_goals,
    fixtures.away_goals,
    fixtures.is_played,
    fixtures.is_neutral,
    round(matches.minutes, 1) as minutes,
    expected_results.home_xg,
    expected_results.away_xg,
    expected_results.home_win,
    expected_results.draw,
    expected_results.away_win,
    match_quality.status,
    match_quality.reason
from match_quality
full join fixtures using (match_id)
left join matches using (match_id)
left join expected_results using (match_id)
order by fixtures.kickoff, match_id
