with spells as (
    select
        home_team_id as team_id,
        minutes,
        home_xg as xg_for,
        away_xg as xg_against,
        unnest(home_player_ids) as player_id
    from segment_xg
    union all
    select
        away_team_id as team_id,
        minutes,
        away_xg as xg_for,
        home_xg as xg_against,
        unnest(away_player_ids) as player_id
    from segment_xg
),

-- Decimal sums come out the same in any order.
totals as (
    select
        player_id,
        team_id,
        sum(minutes::decimal(18, 9)) as minutes,
        sum(xg_for::decimal(18, 9)) as xg_for,
        sum(xg_against::decimal(18, 9)) as xg_against
    from spells
    group by all
)

select
    totals.*,
    players.position,
    90 * totals.xg_for / totals.minutes as xg_for_p90,
    90 * totals.xg_against / totals.minutes as xg_against_p90
from totals
inner join players on totals.player_id = players.player_id
