with changes as (
    select
        match_id,
        unnest(lineup_events, recursive := true)  -- noqa: AL03
    from feed_matches
),

team_sheets as (
    select
        match_id,
        unnest(players, recursive := true)  -- noqa: AL03
    from feed_matches
),

positions as (
    select
        match_id,
        player_id,
        min(position) as position
    from team_sheets
    group by match_id, player_id
)

select
    changes.*,
    positions.position,
    null as role,
    null as passes_attempted
from changes
left join positions
    on changes.match_id = positions.match_id and changes.player_id = positions.player_id
