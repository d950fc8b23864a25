-- Passes in both directions between starters. A first match has real passes and no forecast.
with starters as (
    select
        match_id,
        player_id
    from stints
    where is_starter
)

select
    match_id,
    least(passer_id, receiver_id) as player_a_id,
    greatest(passer_id, receiver_id) as player_b_id,
    round(sum(pass_forecasts.predicted_passes), 1) as predicted,
    coalesce(sum(passes.passes), 0)::integer as actual
from passes
full join pass_forecasts using (match_id, passer_id, receiver_id)
where
    (match_id, passer_id) in (select (starters.match_id, starters.player_id) from starters)
    and (match_id, receiver_id) in (select (starters.match_id, starters.player_id) from starters)
group by all
order by all
