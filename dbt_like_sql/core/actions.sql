with recorded as (
    select
        * replace (max(time_seconds) over play as time_seconds),
        type_name in (
            'pass', 'cross', 'throw_in', 'goalkick',
            'freekick_short', 'freekick_crossed', 'corner_short', 'corner_crossed'
        ) and result_name = 'success' as is_completed_pass,
        -- A provider that records carries has about one for each pass.
        avg((type_name = 'dribble')::integer) over whole_period < 0.05 as lacks_carries,
        count(receiver_id) over whole_period = 0 as lacks_receivers,
        case when lead(team_id) over play = team_id then lead(player_id) over play end as next_mate,
        lead(
            type_name in ('pass', 'cross', 'shot', 'take_on', 'dribble', 'clearance', 'bad_touch')
            and bodypart_name like 'foot%'
        ) over play as can_follow_carry,
        lead(time_seconds) over play as next_seconds,
        lead(start_x) over play as next_x,
        lead(start_y) over play as next_y
    from stg_actions
    window
        whole_period as (partition by match_id, period_id order by event_order
            rows between unbounded preceding and unbounded following),
        play as (partition by match_id, period_id order by event_order rows unbounded preceding)
),

received as (
    select
        * replace (
            case
                when is_completed_pass
                    then nullif(if(lacks_receivers, next_mate, receiver_id), player_id)
            end as receiver_id
        )
    from recorded
),

-- SPADL's rule: the ball moved 3 to 60 metres in under 10 seconds. Here the carrier must also be
-- the one who had it.
parts as (
    select
        *,
        unnest(if(
            lacks_carries
            and result_name = 'success'
            and can_follow_carry
            and next_mate = if(is_completed_pass, receiver_id, player_id)
            and type_name not like 'shot%'
            and next_seconds - time_seconds between 0 and 10
            and (next_x - end_x) ** 2 + (next_y - end_y) ** 2 between 3 ** 2 and 60 ** 2,
            [false, true],
            [false]
        )) as is_inferred
    from received
),

with_carries as (
    select
        match_id,
        event_order,
        period_id,
        if(is_inferred, (time_seconds + next_seconds) / 2, time_seconds) as time_seconds,
        team_id,
        if(is_inferred, next_mate, player_id) as player_id,
        if(is_inferred, 'dribble', type_name) as type_name,
        result_name,
        if(is_inferred, 'foot', bodypart_name) as bodypart_name,
        if(is_inferred, end_x, start_x) as start_x,
        if(is_inferred, end_y, start_y) as start_y,
        if(is_inferred, next_x, end_x) as end_x,
        if(is_inferred, next_y, end_y) as end_y,
        is_inferred,
        if(is_inferred, null, receiver_id) as receiver_id,
        if(is_inferred, null, pass_style) as pass_style,
        event_id,
        provider_xg
    from parts
)

select
    actions.* replace (actor.player_id as player_id, receiver.player_id as receiver_id),
    row_number() over (
        partition by actions.match_id
        order by actions.period_id, actions.event_order, actions.is_inferred
    ) - 1 as action_id,
    least(periods.start_minute + actions.time_seconds / 60, periods.end_minute) as minute
from with_carries as actions
inner join periods on actions.match_id = periods.match_id and actions.period_id = periods.period_id
left join players as actor on actions.player_id = actor.player_id
left join players as receiver on actions.receiver_id = receiver.player_id
