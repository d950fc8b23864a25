with team_sheets as (
    select
        match_id,
        kickoff,
        unnest(players, recursive := true)  -- noqa: AL03
    from feed_matches
)

select
    player_id,
    last(player_name order by kickoff, match_id) as player_name,
    last(full_name order by kickoff, match_id) as full_name,
    null as position,
    max(birth_date) as birth_date,
    max(foot) as foot
from team_sheets
group by player_id
