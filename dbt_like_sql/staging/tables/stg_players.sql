with appearances as (
    select
        match_id,
        kickoff,
        unnest(appearances, recursive := true)  -- noqa: AL03
    from plain_matches
)

select
    player_id,
    last(player order by kickoff, match_id, minute_on) as player_name,
    null as full_name,
    null as position,
    null as birth_date,
    null as foot
from appearances
group by player_id
