with squad_pairs as (
    select
        a.team_id,
        a.player_id as player_a_id,
        b.player_id as player_b_id
    from player_profiles as a
    inner join player_profiles as b on a.team_id = b.team_id and a.player_id < b.player_id
),

evidence as (
    select
        squad_pairs.*,
        jxt_pairs.jxt_p90,
        chemistry_predictions.predicted_jxt_p90,
        chemistry_predictions.reverse_jxt_p90,
        coalesce(chemistry_predictions.unseen_minutes, jxt_pairs.shared_minutes / 2, 0)
            as even_minutes,
        even_minutes * if(
            chemistry_predictions.team_id is null,
            coalesce(jxt_pairs.jxt_p90, 0),
            coalesce(chemistry_predictions.unseen_jxt_p90, 0)
        ) / 90 as even_jxt,
        coalesce(jxt_pairs.shared_minutes, 0) as shared_minutes,
        coalesce(jxt_pairs.jxt, 0) as jxt,
        90 * sum(jxt_pairs.jxt) over team / sum(jxt_pairs.shared_minutes) over team as team_jxt_p90
    from squad_pairs
    left join jxt_pairs
        on
            squad_pairs.team_id = jxt_pairs.team_id
            and squad_pairs.player_a_id = jxt_pairs.player_a_id
            and squad_pairs.player_b_id = jxt_pairs.player_b_id
    left join chemistry_predictions
        on
            squad_pairs.team_id = chemistry_predictions.team_id
            and squad_pairs.player_a_id = chemistry_predictions.player_a_id
            and squad_pairs.player_b_id = chemistry_predictions.player_b_id
    window team as (partition by squad_pairs.team_id)
),

-- With no prediction, the team's average pair stands in, and is trusted a tenth as much.
priors as (
    select
        *,
        coalesce(predicted_jxt_p90, team_jxt_p90, 0) as from_odd,
        coalesce(reverse_jxt_p90, from_odd) as from_even,
        getvariable('chemistry_prior_minutes') / 2 * if(predicted_jxt_p90 is null, 0.1, 1) as weight
    from evidence
),

-- A prediction is only ever blended with the matches that it did not see.
blends as (
    select
        *,
        (90 * even_jxt + weight * from_odd) / (even_minutes + weight) as in_even,
        (90 * (jxt - even_jxt) + weight * from_even) / (shared_minutes - even_minutes + weight)
            as in_odd
    from priors
)

select
    *,
    (in_even + in_odd) / 2 as chemistry
from blends
