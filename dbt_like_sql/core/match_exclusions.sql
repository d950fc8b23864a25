with starters as (
    select
        matches.match_id,
        count(*) filter (where events.team_id = matches.home_team_id) as home,
        count(*) filter (where events.team_id = matches.away_team_id) as away
    from listed_matches as matches
    left join stg_lineup_events as events
        on matches.match_id = events.match_id and events.kind = 'start'
    anti join stg_match_totals as totals on matches.match_id = totals.match_id
    group by matches.match_id
),

reasons as (
    select
        match_id,
        1 as precedence,
        'the match is ' || status as reason
    from listed_matches
    where status != 'played'
    union all
    select
        match_id,
        2 as precedence,
        reason
    from stg_problems
    where severity = 'excluded'
    union all
    select
        match_id,
        3 as precedence,
        'it has no score' as reason
    from listed_matches
    where home_goals is null or away_goals is null
    union all
    -- Seven is the fewest with which a match may be played.
    select
        match_id,
        4 as precedence,
        format('its line-ups have {} and {} starters', home, away) as reason
    from starters
    where least(home, away) < 7 or greatest(home, away) > 12
    union all
    select
        match_id,
        5 as precedence,
        reason
    from match_flaws
)

select
    match_id,
    reason
from reasons
qualify precedence = min(precedence) over (partition by match_id)
