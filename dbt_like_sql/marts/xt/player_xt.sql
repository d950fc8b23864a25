with played as (
    select
        team_id,
        player_id,
        sum(end_minute - start_minute) as minutes
    from stints
    where player_id is not null
    group by team_id, player_id
    having minutes > 0
),

made as (
    select
        team_id,
        player_id,
        count(*) filter (where not is_carry) as passes,
        count(*) filter (where is_carry) as carries,
        sum(xt) filter (where not is_carry) as pass_xt,
        sum(xt) filter (where is_carry) as carry_xt,
        bool_or(is_inferred) as has_inferred_carries
    from rated_moves
    group by team_id, player_id
),

totals as (
    select
        played.team_id,
        played.player_id,
        players.position,
        played.minutes,
        coalesce(made.passes, 0) as passes,
        coalesce(made.carries, 0) as carries,
        coalesce(made.pass_xt, 0) as pass_xt,
        coalesce(made.carry_xt, 0) as carry_xt,
        coalesce(made.has_inferred_carries, false) as has_inferred_carries
    from played
    left join made on played.team_id = made.team_id and played.player_id = made.player_id
    left join players on played.player_id = players.player_id
)

select
    *,
    pass_xt + carry_xt as xt,
    90 * pass_xt / minutes as pass_xt_p90,
    90 * carry_xt / minutes as carry_xt_p90,
    90 * (pass_xt + carry_xt) / minutes as xt_p90
from totals
