with exchanged as (
    select
        team_id,
        least(passer_id, receiver_id) as player_a_id,
        greatest(passer_id, receiver_id) as player_b_id,
        sum(passes)::integer as passes
    from passes
    group by all
),

together as (
    select
        a.team_id,
        a.player_id as player_a_id,
        b.player_id as player_b_id,
        sum(greatest(
            0, least(a.end_minute, b.end_minute) - greatest(a.start_minute, b.start_minute)
        )) as minutes
    from stints as a
    inner join stints as b
        on a.match_id = b.match_id and a.team_id = b.team_id and a.player_id < b.player_id
    group by all
)

select
    team_id as file_of,
    player_a_id,
    player_b_id,
    round(together.minutes)::integer as shared_minutes,
    round(90 * exchanged.passes / together.minutes, 1) as passes_p90,
    jxt_pairs.jxt,
    jxt_pairs.jxt_p90,
    chemistry_predictions.predicted_jxt_p90
from together
left join exchanged using (team_id, player_a_id, player_b_id)
left join jxt_pairs using (team_id, player_a_id, player_b_id)
left join chemistry_predictions using (team_id, player_a_id, player_b_id)
where together.minutes > 0
order by all
