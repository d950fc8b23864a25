with shots as (
    select * from actions
    where type_name in ('shot', 'shot_freekick', 'shot_penalty')
),

restarts as (
    select
        match_id,
        period_id,
        action_id,
        team_id,
        type_name,
        time_seconds
    from actions
    where
        type_name in (
            'corner_crossed', 'corner_short', 'freekick_crossed', 'freekick_short',
            'throw_in', 'goalkick', 'shot_freekick', 'shot_penalty'
        )
),

looks_back as (
    select
        *,
        action_id - unnest(range(1, 9)) as earlier_id
    from shots
),

-- An opponent's tackle before a shot did not stop it.
lead_ups as materialized (
    select
        shot.match_id,
        shot.action_id,
        shot.action_id - earlier.action_id as actions_before,
        shot.time_seconds - earlier.time_seconds as seconds_before,
        earlier.team_id = shot.team_id as is_own,
        earlier.player_id = shot.player_id as is_shooter,
        earlier.player_id,
        earlier.type_name,
        earlier.result_name,
        earlier.pass_style
    from looks_back as shot
    inner join actions as earlier
        on shot.match_id = earlier.match_id and shot.earlier_id = earlier.action_id
    where shot.period_id = earlier.period_id and (is_own or earlier.type_name != 'tackle')
),

-- The shooter may run with the ball and beat players, but nobody else may have had it.
assists as (
    select distinct on (match_id, action_id)
        match_id,
        action_id,
        case
            when
                is_own and not is_shooter and result_name = 'success'
                and regexp_matches(type_name, '^(pass|cross|throw_in|goalkick|freekick|corner)')
                then player_id
        end as assist_player_id
    from lead_ups
    where not if(is_own, is_shooter and type_name in ('dribble', 'take_on'), type_name = 'foul')
    order by match_id, action_id, actions_before
),

-- What gave the shooter the ball, other than their own carry.
supplies as (
    select distinct on (match_id, action_id)
        match_id,
        action_id,
        case
            when type_name = 'dribble' and is_own then 'carry'
            when type_name like 'shot%' or type_name = 'keeper_save' then 'rebound'
            when not is_own then 'recovery'
            when type_name like '%cross%' then 'cross'
            when pass_style = 'through' then 'through_ball'
            when pass_style = 'high' then 'high_pass'
            when type_name in ('pass', 'throw_in', 'goalkick') then 'pass'
            when type_name like '%short' then 'pass'
            when type_name = 'take_on' then 'take_on'
            when type_name in ('tackle', 'interception') then 'recovery'
            else 'other'
        end as last_action
    from lead_ups
    where actions_before <= 4 and seconds_before <= 10
    order by match_id, action_id, last_action = 'carry', actions_before
),

described as (
    select
        shots.*,
        case
            when shots.type_name = 'shot_penalty' then 'penalty'
            when shots.type_name = 'shot_freekick' then 'free_kick'
            when stated.situation is not null then stated.situation
            when shots.team_id != restarts.team_id then 'open_play'
            when shots.time_seconds - restarts.time_seconds > 12 then 'open_play'
            when restarts.type_name like 'corner%' then 'corner'
            when restarts.type_name in ('freekick_crossed', 'freekick_short', 'shot_freekick')
                then 'set_piece'
            else 'open_play'
        end as situation,
        supplies.last_action,
        case when shots.type_name = 'shot' then assists.assist_player_id end as assist_player_id,
        -- Seconds since the team's last shot, if that missed and play has not stopped since.
        case
            when
                lag(shots.result_name) over attempts != 'success'
                and lag(shots.action_id) over attempts >= coalesce(restarts.action_id, -1)
                then shots.time_seconds - lag(shots.time_seconds) over attempts
        end as seconds_since_shot
    from shots
    asof left join restarts
        on
            shots.match_id = restarts.match_id
            and shots.period_id = restarts.period_id
            and shots.action_id >= restarts.action_id
    left join supplies
        on shots.match_id = supplies.match_id and shots.action_id = supplies.action_id
    left join stg_shot_situations as stated
        on shots.match_id = stated.match_id and shots.event_id = stated.event_id
    left join assists on shots.match_id = assists.match_id and shots.action_id = assists.action_id
    window attempts as (
        partition by shots.match_id, shots.period_id, shots.team_id order by shots.action_id
    )
)

select
    match_id,
    -- An id that is missing or repeated cannot be a key.
    if(
        count(event_id) over (partition by match_id, event_id) = 1, event_id, 'action-' || action_id
    ) as shot_id,
    action_id,
    period_id,
    time_seconds,
    minute,
    team_id,
    player_id,
    situation,
    case
        when bodypart_name like 'foot%' then 'foot'
        when bodypart_name like 'head%' then 'head'
        else 'other'
    end as body_part,
    case
        when type_name != 'shot' then 'none'
        -- A block comes between a shot and its rebound.
        when last_action = 'recovery' and seconds_since_shot <= 5 then 'rebound'
        else coalesce(last_action, 'none')
    end as last_action,
    start_x as x,
    start_y as y,
    result_name = 'success' as is_goal,
    is_on_target,
    assist_player_id,
    provider_xg,
    coalesce(seconds_since_shot <= 10, false) as is_same_attack
from described
where result_name != 'owngoal'
