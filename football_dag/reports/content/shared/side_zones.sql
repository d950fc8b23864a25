-- Threat created and conceded, both from the team's own end: bin 0 is its goal, and its right.
with gains as (
    select
        match_id,
        team_id,
        x_bin,
        y_bin,
        sum(gained) as gained
    from moves
    group by all
),

grid as (
    select
        sides.match_id,
        sides.team_id,
        sides.minutes,
        ends.is_own,
        along.x_bin::integer as x_bin,
        across.y_bin::integer as y_bin,
        if(ends.is_own, sides.team_id, sides.opponent_id) as attacker_id
    from sides
    cross join (values (true), (false)) as ends (is_own)
    cross join range(6) as along (x_bin)
    cross join range(5) as across (y_bin)
    where sides.xt_for is not null
)

select
    grid.match_id,
    grid.team_id,
    grid.minutes,
    grid.is_own,
    grid.x_bin,
    grid.y_bin,
    coalesce(gains.gained, 0) as xt,
    90 * sum(coalesce(gains.gained, 0)) over zone / sum(grid.minutes) over zone as average
from grid
left join gains
    on
        grid.match_id = gains.match_id
        and grid.attacker_id = gains.team_id
        and if(grid.is_own, grid.x_bin, 5 - grid.x_bin) = gains.x_bin
        and if(grid.is_own, grid.y_bin, 4 - grid.y_bin) = gains.y_bin
window zone as (partition by grid.is_own, grid.x_bin, grid.y_bin)
