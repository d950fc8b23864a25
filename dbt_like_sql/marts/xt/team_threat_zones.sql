with sides as (
    select
        match_id,
        minutes,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([away_team_id, home_team_id]) as opponent_id
    from matches
),

-- Gains only: a ball laid back from the box does not undo the danger of getting there.
gains as (
    select
        match_id,
        team_id,
        least(greatest(floor(start_x / 17.5), 0), 5)::integer as x_bin,
        least(greatest(floor(start_y / 13.6), 0), 4)::integer as y_bin,
        sum(xt) as xt
    from rated_moves
    where xt > 0
    group by all
),

zones as (
    select
        along.x_bin,
        across.y_bin
    from range(6) as along (x_bin)
    cross join range(5) as across (y_bin)
),

rates as (
    select
        sides.team_id,
        zones.x_bin,
        zones.y_bin,
        90 * coalesce(sum(created.xt), 0) / sum(sides.minutes) as created_xt_p90,
        90 * coalesce(sum(conceded.xt), 0) / sum(sides.minutes) as conceded_xt_p90,
        sum(sides.minutes) as minutes
    from sides
    cross join zones
    left join gains as created
        on
            sides.match_id = created.match_id and sides.team_id = created.team_id
            and zones.x_bin = created.x_bin and zones.y_bin = created.y_bin
    left join gains as conceded
        on
            sides.match_id = conceded.match_id and sides.opponent_id = conceded.team_id
            and zones.x_bin = conceded.x_bin and zones.y_bin = conceded.y_bin
    group by all
),

compared as (
    select
        *,
        sum(created_xt_p90 * minutes) over zone / sum(minutes) over zone as league_xt_p90
    from rates
    window zone as (partition by x_bin, y_bin)
)

select
    *,
    17.5 * (x_bin + 0.5) as x,
    13.6 * (y_bin + 0.5) as y,
    created_xt_p90 - league_xt_p90 as created_above_league,
    conceded_xt_p90 - league_xt_p90 as conceded_above_league
from compared
