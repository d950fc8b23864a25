with appearances as (
    select
        match_id,
        generate_subscripts(appearances, 1) as spell,
        unnest(appearances, recursive := true)  -- noqa: AL03
    from plain_matches
),

entries_and_exits as (
    select
        match_id,
        2 * spell as event_order,
        minute_on as minute,
        team_id,
        player_id,
        if(minute_on = 0, 'start', 'on') as kind,
        position,
        passes_attempted
    from appearances
    union all by name
    select
        match_id,
        2 * spell + 1 as event_order,
        minute_off as minute,
        team_id,
        player_id,
        'off' as kind
    from appearances
)

select
    match_id,
    event_order,
    null as period_id,
    60 * minute as time_seconds,
    team_id,
    player_id,
    kind,
    null as replaced_player_id,
    position,
    null as role,
    passes_attempted
from entries_and_exits
