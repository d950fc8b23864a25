with timed as (
    select
        goals.*,
        least(clocks.start_minute + goals.time_seconds / 60, clocks.end_minute) as minute
    from stg_goals as goals
    inner join clocks
        on
            goals.match_id = clocks.match_id
            and goals.period_id is not distinct from clocks.period_id
)

select
    timed.match_id,
    row_number() over (partition by timed.match_id order by timed.minute, timed.event_order)
        as goal_id,
    coalesce(timed.period_id, periods.period_id, 1) as period_id,
    timed.minute,
    (timed.team_id = matches.home_team_id) != timed.is_own_goal as is_home,
    if(is_home, matches.home_team_id, matches.away_team_id) as team_id,
    if(is_home, matches.home_team_name, matches.away_team_name) as team_name,
    players.player_id,
    players.player_name,
    timed.is_own_goal
from timed
inner join matches on timed.match_id = matches.match_id
left join periods
    on
        timed.match_id = periods.match_id
        and timed.minute > periods.start_minute
        and timed.minute <= periods.end_minute
left join players on timed.player_id = players.player_id
where timed.team_id in (matches.home_team_id, matches.away_team_id)
