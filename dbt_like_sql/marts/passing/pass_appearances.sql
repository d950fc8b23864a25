with touches as (
    select
        match_id,
        player_id,
        start_x,
        start_y,
        type_name in ('pass', 'cross', 'shot', 'take_on') as is_open_play,
        type_name in (
            'pass', 'cross', 'throw_in', 'goalkick',
            'freekick_short', 'freekick_crossed', 'corner_short', 'corner_crossed'
        ) as is_pass
    from actions
),

on_the_ball as (
    select
        match_id,
        player_id,
        count(*) filter (where is_pass) as passes_attempted,
        avg(start_x) filter (where is_open_play) as x,
        avg(start_y) filter (where is_open_play) as y,
        avg(abs(start_y - 34)) filter (where is_open_play) as width
    from touches
    group by match_id, player_id
)

select
    spells.* exclude (passes_attempted),
    coalesce(spells.passes_attempted, on_the_ball.passes_attempted) as passes_attempted,
    on_the_ball.x,
    on_the_ball.y,
    on_the_ball.width
from stint_totals as spells
left join on_the_ball
    on spells.match_id = on_the_ball.match_id and spells.player_id = on_the_ball.player_id
-- A side without pass counts is missing data, not a side that never passed.
where spells.match_id in (
    select passes.match_id from passes
    group by passes.match_id
    having count(distinct passes.team_id) = 2
)
