with involved as (
    select
        match_id,
        xg,
        unnest([player_id, assist_player_id]) as player_id
    from forecast_shots
    where situation is distinct from 'penalty'
),

chances as (
    select
        match_id,
        player_id,
        sum(xg) as xg
    from involved
    group by match_id, player_id
),

-- A fixed stand-in for expected threat: a place's worth decays with its distance from goal.
moves as (
    select
        match_id,
        player_id,
        sum(greatest(
            exp(-sqrt((105 - end_x) * (105 - end_x) + (end_y - 34) * (end_y - 34)) / 15)
            - exp(-sqrt((105 - start_x) * (105 - start_x) + (start_y - 34) * (start_y - 34)) / 15),
            0
        )) as progress
    from actions
    where
        type_name in ('pass', 'cross', 'dribble', 'take_on')
        and result_name = 'success'
        and period_id <= 2
    group by match_id, player_id
)

select
    spells.*,
    matches.kickoff,
    spells.minutes / matches.minutes as time_share,
    round(chances.xg, 6) as chances,
    round(moves.progress, 6) as progress
from stint_totals as spells
inner join matches on spells.match_id = matches.match_id
left join chances on spells.match_id = chances.match_id and spells.player_id = chances.player_id
left join moves on spells.match_id = moves.match_id and spells.player_id = moves.player_id
where matches.kickoff is not null
