with changes as (
    select
        match_id,
        team_id,
        unnest([start_minute, end_minute]) as minute,
        unnest([1, -1]) as players
    from stints
    union all by name
    select
        match_id,
        team_id,
        minute,
        1 as goals
    from goals
    union all by name
    select
        match_id,
        unnest([start_minute, end_minute]) as minute
    from periods
),

boundaries as (
    select
        changes.match_id,
        changes.minute,
        matches.home_goals + matches.away_goals = 0 or exists (select 1 from goals) as has_score,
        sum(if(changes.team_id = matches.home_team_id, changes.goals, 0)) as home_goals,
        sum(if(changes.team_id = matches.away_team_id, changes.goals, 0)) as away_goals,
        sum(if(changes.team_id = matches.home_team_id, changes.players, 0)) as home_players,
        sum(if(changes.team_id = matches.away_team_id, changes.players, 0)) as away_players
    from changes
    inner join matches on changes.match_id = matches.match_id
    group by changes.match_id, changes.minute, has_score
)

select
    match_id,
    row_number() over so_far as segment_id,
    minute as start_minute,
    lead(minute) over so_far as end_minute,
    if(has_score, coalesce(sum(home_goals) over so_far, 0), null) as home_score,
    if(has_score, coalesce(sum(away_goals) over so_far, 0), null) as away_score,
    sum(home_players) over so_far as home_players,
    sum(away_players) over so_far as away_players
from boundaries
window so_far as (partition by match_id order by minute)
qualify end_minute is not null
