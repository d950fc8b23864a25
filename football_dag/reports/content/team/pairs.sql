with exchanged as (
    select
        team_id,
        least(passes.passer_id, passes.receiver_id) as player_a_id,
        greatest(passes.passer_id, passes.receiver_id) as player_b_id,
        sum(passes.passes) as passes
    from passes
    semi join chosen using (match_id, team_id)
    group by all
),

joint as (
    select
        team_id,
        jxt_matches.player_a_id,
        jxt_matches.player_b_id,
        90 * sum(jxt_matches.jxt) / sum(jxt_matches.shared_minutes) as jxt_p90
    from jxt_matches
    semi join chosen using (match_id, team_id)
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
    semi join chosen on a.match_id = chosen.match_id and a.team_id = chosen.team_id
    group by all
)

select
    team_id as file_of,
    player_a_id,
    player_b_id,
    round(together.minutes)::integer as shared_minutes,
    round(90 * exchanged.passes / together.minutes, 1) as passes_p90,
    joint.jxt_p90,
    chemistry_predictions.predicted_jxt_p90
from together
left join exchanged using (team_id, player_a_id, player_b_id)
left join joint using (team_id, player_a_id, player_b_id)
left join chemistry_predictions using (team_id, player_a_id, player_b_id)
where together.minutes > 0
order by all
