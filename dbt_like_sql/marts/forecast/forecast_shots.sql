-- `shot_xg` is fitted on whole seasons, so it knows the future. This formula is fixed: a logistic
-- regression on the five leagues' shots of August to December 2017.
with placed as (
    select
        *,
        greatest(105 - coalesce(x, 90), 0.5) as depth,
        sqrt(depth ^ 2 + (coalesce(y, 34) - 34) ^ 2) as distance
    from shots
    where coalesce(period_id, 1) <= 2
),

rated as (
    select
        *,
        -0.92 - 0.113 * distance + 1.43 * atan2(7.32 * depth, distance ^ 2 - 3.66 ^ 2)
        + if(body_part != 'foot', -0.62, 0)
        + if(situation = 'free_kick', 0.82, 0)
        + if(situation in ('corner', 'set_piece'), -0.3, 0)
        + if(last_action = 'through_ball', 0.43, 0)
        + if(last_action in ('cross', 'high_pass'), -0.26, 0) as log_odds
    from placed
)

select
    match_id,
    team_id,
    player_id,
    assist_player_id,
    situation,
    coalesce(provider_xg, if(situation = 'penalty', 0.76, 1 / (1 + exp(-log_odds)))) as xg
from rated
