-- Passes in both directions between starters. A first match has real passes and no forecast.
with links as (
    select
        match_id,
        passer_id,
        receiver_id,
        passes
    from passes
    union all by name
    select
        match_id,
        passer_id,
        receiver_id,
        predicted_passes
    from pass_forecasts
    where is_starting_pair
),

pairs as (
    select
        match_id,
        least(passer_id, receiver_id) as player_a_id,
        greatest(passer_id, receiver_id) as player_b_id,
        round(sum(predicted_passes), 1) as predicted,
        coalesce(sum(passes), 0)::integer as actual
    from links
    group by all
)

select pairs.*
from pairs
semi join spells as a
    on pairs.match_id = a.match_id and pairs.player_a_id = a.player_id and a.is_starter
semi join spells as b
    on pairs.match_id = b.match_id and pairs.player_b_id = b.player_id and b.is_starter
order by all
