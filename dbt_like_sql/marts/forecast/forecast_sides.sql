with sides as (
    select
        match_id,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([home_goals, away_goals]) as goals,
        unnest([1, -1]) as sign
    from fixtures
    where is_played and kickoff is not null and home_goals is not null and away_goals is not null
),

extra_time as (
    select
        match_id,
        team_id,
        count(*) as goals
    from goals
    where period_id > 2
    group by match_id, team_id
),

chances as (
    select
        match_id,
        team_id,
        round(sum(xg), 6) as xg,
        round(sum(sqrt(xg)), 6) as root_xg
    from forecast_shots
    group by match_id, team_id
),

moves as (
    select
        match_id,
        team_id,
        round(sum(progress), 6) as progress
    from forecast_appearances
    group by match_id, team_id
),

numbers as (
    select
        match_id,
        weighted_avg(home_players - away_players, end_minute - start_minute) as home_extra
    from segments
    group by match_id
)

select
    sides.match_id,
    sides.team_id,
    greatest(sides.goals - coalesce(extra_time.goals, 0), 0) as goals,
    match_totals.shots,
    match_totals.shots_on_target,
    -- A side without a shot made no chances, unless the match has no shots at all.
    count(chances.xg) over (partition by sides.match_id) > 0 as has_shots,
    case when has_shots then coalesce(chances.xg, 0) end as xg,
    case when has_shots then coalesce(chances.root_xg, 0) end as root_xg,
    moves.progress,
    round(sides.sign * coalesce(numbers.home_extra, 0), 6) as extra_players
from sides
left join extra_time on sides.match_id = extra_time.match_id and sides.team_id = extra_time.team_id
left join match_totals
    on sides.match_id = match_totals.match_id and sides.team_id = match_totals.team_id
left join chances on sides.match_id = chances.match_id and sides.team_id = chances.team_id
left join moves on sides.match_id = moves.match_id and sides.team_id = moves.team_id
left join numbers on sides.match_id = numbers.match_id
