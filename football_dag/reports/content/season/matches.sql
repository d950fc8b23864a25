with listed_goals as (
    select
        match_id,
        count(*) as goals
    from goals
    group by match_id
)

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
    fixtures.status as state,
    fixtures.is_neutral,
    matches.minutes,
    match_id in (
        select periods.match_id from periods
        where periods.period_id > 2
    ) as has_extra_time,
    shootouts.home_goals as home_penalties,
    shootouts.away_goals as away_penalties,
    (select min(0) from goals)
    + greatest(0, matches.home_goals + matches.away_goals - coalesce(listed_goals.goals, 0))
        as missing_goals,
    expected_results.home_xg,
    expected_results.away_xg,
    expected_results.home_win,
    expected_results.draw,
    expected_results.away_win,
    forecasts.home_win as forecast_home_win,
    forecasts.draw as forecast_draw,
    forecasts.away_win as forecast_away_win,
    forecasts.home_expected_goals as forecast_home_goals,
    forecasts.away_expected_goals as forecast_away_goals,
    match_quality.status,
    match_quality.reason
from match_quality
full join fixtures using (match_id)
left join matches using (match_id)
left join listed_goals using (match_id)
left join shootouts using (match_id)
left join expected_results using (match_id)
left join match_forecasts as forecasts using (match_id)
order by fixtures.kickoff nulls first, fixtures.round, match_id
