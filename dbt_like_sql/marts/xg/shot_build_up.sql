-- Only the twenty actions before a shot are read, so nothing later can reach a feature.
with looks as (
    select
        shots.match_id,
        shots.shot_id,
        shots.period_id,
        shots.time_seconds,
        shots.team_id,
        shots.x,
        shots.y,
        steps.back,
        (shots.action_id - steps.back)::integer as action_id
    from shots
    cross join range(0, 21) as steps (back)
),

-- Seen from the shooter's end of the pitch.
recent as (
    select
        looks.*,
        actions.type_name,
        actions.result_name,
        actions.bodypart_name,
        actions.pass_style,
        looks.time_seconds - actions.time_seconds as seconds_before,
        actions.team_id = looks.team_id as is_own,
        if(is_own, actions.start_x, 105 - actions.start_x) as from_x,
        if(is_own, actions.start_y, 68 - actions.start_y) as from_y,
        if(is_own, actions.end_x, 105 - actions.end_x) as to_x,
        if(is_own, actions.end_y, 68 - actions.end_y) as to_y
    from looks
    inner join actions on looks.match_id = actions.match_id and looks.action_id = actions.action_id
    where looks.period_id = actions.period_id and actions.type_name != 'dribble'
),

pace as (
    select
        match_id,
        shot_id,
        min(back) as supply_back,
        coalesce(max(x - from_x) filter (where seconds_before <= 5), 0) as metres_gained_5s,
        coalesce(max(x - from_x) filter (where seconds_before <= 15), 0) as metres_gained_15s,
        coalesce(min(seconds_before) filter (
            where not is_own and type_name = 'pass' and result_name = 'success'
        ), 60) as possession_seconds,
        coalesce(min(seconds_before) filter (
            where is_own and regexp_matches(type_name, '^(corner|freekick|throw_in)')
        ), 60) as seconds_since_restart,
        coalesce(min(seconds_before) filter (where is_own and type_name like 'shot%'), 60)
            as seconds_since_shot
    from recent
    where back > 0
    group by match_id, shot_id
)

select
    pace.*,
    supply.seconds_before as supply_seconds,
    case strike.bodypart_name when 'foot_left' then 'left' when 'foot_right' then 'right' end
        as foot,
    case
        when not supply.is_own and supply.type_name like 'keeper%' then 'opponent_save'
        when not supply.is_own and supply.result_name = 'fail' then 'opponent_error'
        when not supply.is_own then 'opponent_other'
        when supply.type_name like 'shot%' then 'shot'
        when supply.type_name = 'take_on' then 'take_on'
        when supply.type_name in ('tackle', 'interception') then 'own_recovery'
        when supply.result_name != 'success' then 'own_failure'
        when supply.pass_style = 'through' then 'through'
        when supply.type_name = 'cross' then 'cross'
        when supply.type_name != 'pass' then 'set_piece'
        when supply.bodypart_name = 'head' then 'head_pass'
        else coalesce(supply.pass_style, 'pass')
    end as supply,
    105 - supply.from_x as supply_depth,
    (supply.from_y - supply.y) * if(supply.from_y > 34, 1, -1) as supply_across,
    sqrt((supply.from_x - supply.x) ^ 2 + (supply.from_y - supply.y) ^ 2) as supply_length,
    sqrt((supply.to_x - supply.x) ^ 2 + (supply.to_y - supply.y) ^ 2) as carry_metres
from pace
inner join recent as supply
    on
        pace.match_id = supply.match_id
        and pace.shot_id = supply.shot_id
        and pace.supply_back = supply.back
inner join recent as strike
    on pace.match_id = strike.match_id and pace.shot_id = strike.shot_id and strike.back = 0
