-- Every window ends at the action before the shot, so nothing later can reach a feature.
with play as (
    select
        *,
        row_number() over (order by match_id, action_id) as place
    from actions
    where type_name != 'dribble'
),

history as (
    select
        *,
        max(time_seconds) filter (where type_name like 'shot%') over before_by_team
            as last_shot_seconds,
        max(time_seconds) filter (
            where type_name like 'corner%' or type_name like 'freekick%' or type_name = 'throw_in'
        ) over before_by_team as last_restart_seconds
    from play
    window before_by_team as (
        partition by match_id, period_id, team_id
        order by place rows between unbounded preceding and 1 preceding
    )
),

strikes as (
    select
        shots.shot_id,
        history.*
    from shots
    inner join history
        on shots.match_id = history.match_id and shots.action_id = history.action_id
),

recent as (
    select
        strikes.place,
        strikes.start_x,
        strikes.time_seconds - play.time_seconds as seconds_before,
        play.team_id = strikes.team_id as is_own,
        play.type_name = 'pass' and play.result_name = 'success' as is_completed_pass,
        if(is_own, play.start_x, 105 - play.start_x) as ball_x
    from strikes
    cross join range(1, 16) as steps (back)
    inner join play on strikes.place - steps.back = play.place
    where strikes.match_id = play.match_id and strikes.period_id = play.period_id
),

pace as (
    select
        place,
        coalesce(max(start_x - ball_x) filter (where seconds_before <= 5), 0) as metres_gained_5s,
        coalesce(max(start_x - ball_x) filter (where seconds_before <= 15), 0)
            as metres_gained_15s,
        coalesce(min(seconds_before) filter (where is_completed_pass and not is_own), 60)
            as possession_seconds
    from recent
    group by place
),

supplied as (
    select
        strikes.*,
        supply.team_id = strikes.team_id as is_own,
        supply.type_name as supply_type,
        supply.result_name as supply_result,
        supply.bodypart_name as supply_body_part,
        supply.pass_style as supply_style,
        strikes.time_seconds - supply.time_seconds as supply_seconds,
        if(is_own, supply.start_x, 105 - supply.start_x) as from_x,
        if(is_own, supply.start_y, 68 - supply.start_y) as from_y,
        if(is_own, supply.end_x, 105 - supply.end_x) as to_x,
        if(is_own, supply.end_y, 68 - supply.end_y) as to_y
    from strikes
    inner join play as supply on strikes.place - 1 = supply.place
    where strikes.match_id = supply.match_id and strikes.period_id = supply.period_id
)

select
    supplied.match_id,
    supplied.shot_id,
    supplied.supply_seconds,
    pace.metres_gained_5s,
    pace.metres_gained_15s,
    pace.possession_seconds,
    case supplied.bodypart_name when 'foot_left' then 'left' when 'foot_right' then 'right' end
        as foot,
    case
        when not supplied.is_own and supplied.supply_type like 'keeper%' then 'opponent_save'
        when not supplied.is_own and supplied.supply_result = 'fail' then 'opponent_error'
        when not supplied.is_own then 'opponent_other'
        when supplied.supply_type like 'shot%' then 'shot'
        when supplied.supply_type = 'take_on' then 'take_on'
        when supplied.supply_type in ('tackle', 'interception') then 'own_recovery'
        when supplied.supply_result != 'success' then 'own_failure'
        when supplied.supply_style = 'through' then 'through'
        when supplied.supply_type = 'cross' then 'cross'
        when supplied.supply_type != 'pass' then 'set_piece'
        when supplied.supply_body_part = 'head' then 'head_pass'
        else coalesce(supplied.supply_style, 'pass')
    end as supply,
    105 - supplied.from_x as supply_depth,
    (supplied.from_y - supplied.start_y) * if(supplied.from_y > 34, 1, -1) as supply_across,
    sqrt((supplied.from_x - supplied.start_x) ^ 2 + (supplied.from_y - supplied.start_y) ^ 2)
        as supply_length,
    sqrt((supplied.to_x - supplied.start_x) ^ 2 + (supplied.to_y - supplied.start_y) ^ 2)
        as carry_metres,
    coalesce(supplied.time_seconds - supplied.last_restart_seconds, 60) as seconds_since_restart,
    coalesce(supplied.time_seconds - supplied.last_shot_seconds, 60) as seconds_since_shot
from supplied
inner join pace on supplied.place = pace.place
