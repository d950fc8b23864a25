with typed as (
    select
        *,
        case type_name
            when 'Carry' then 'dribble'
            when 'Pass'
                then case
                    -- Play stopped with the ball in the air, or was stopped on purpose.
                    when outcome_name in ('Unknown', 'Injury Clearance') then null
                    when subtype_name = 'Throw-in' then 'throw_in'
                    when subtype_name = 'Goal Kick' then 'goalkick'
                    when subtype_name = 'Free Kick'
                        then if(is_high or is_cross, 'freekick_crossed', 'freekick_short')
                    when subtype_name = 'Corner'
                        then if(is_high or is_cross, 'corner_crossed', 'corner_short')
                    else if(is_cross, 'cross', 'pass')
                end
            when 'Shot'
                then case
                    when subtype_name = 'Penalty' then 'shot_penalty'
                    when subtype_name in ('Free Kick', 'Corner') then 'shot_freekick'
                    else 'shot'
                end
            when 'Goal Keeper'
                then case
                    when subtype_name like '%Save%' then 'keeper_save'
                    when subtype_name = 'Punch' or outcome_name = 'Clear' then 'keeper_punch'
                    when subtype_name in ('Collected', 'Keeper Sweeper', 'Smother')
                        then 'keeper_claim'
                end
            when 'Duel' then case when subtype_name = 'Tackle' then 'tackle' end
            when 'Dribble' then 'take_on'
            when 'Interception' then 'interception'
            when 'Clearance' then 'clearance'
            when 'Foul Committed' then 'foul'
            when 'Miscontrol' then 'bad_touch'
            when 'Own Goal Against' then 'bad_touch'
        end as action_type
    from statsbomb_events
    where start_x is not null and start_y is not null and team_id is not null
),

actions as (
    select
        match_id,
        2 * event_order as event_order,
        event_id,
        period_id,
        time_seconds,
        team_id,
        player_id,
        action_type as type_name,
        case
            when type_name = 'Own Goal Against' then 'owngoal'
            when type_name = 'Miscontrol' then 'fail'
            when type_name = 'Shot' then if(outcome_name = 'Goal', 'success', 'fail')
            when outcome_name is null then if(type_name = 'Foul Committed', 'fail', 'success')
            when outcome_name = 'Pass Offside' then 'offside'
            when outcome_name = 'Yellow Card' then 'yellow_card'
            when outcome_name in ('Red Card', 'Second Yellow') then 'red_card'
            when outcome_name in ('Incomplete', 'Out', 'Fail', 'In Play Danger', 'No Touch')
                then 'fail'
            else if(outcome_name like 'Lost%', 'fail', 'success')
        end as result_name,
        case
            when body_part_name = 'Right Foot' then 'foot_right'
            when body_part_name = 'Left Foot' then 'foot_left'
            when body_part_name = 'Head' then 'head'
            when subtype_name = 'Throw-in' or type_name = 'Goal Keeper' then 'other'
            when body_part_name is null or body_part_name = 'Drop Kick' then 'foot'
            else 'other'
        end as bodypart_name,
        if(action_type = 'shot_penalty', 94, start_x) as start_x,
        if(action_type = 'shot_penalty', 34, start_y) as start_y,
        -- A clearance has no end of its own.
        if(action_type = 'clearance', null, end_x) as end_x,
        if(action_type = 'clearance', null, end_y) as end_y,
        case when outcome_name is null then recipient_id end as receiver_id,
        case when is_through_ball then 'through' when is_high then 'high' end as pass_style,
        case when type_name = 'Shot' then outcome_name in ('Goal', 'Saved', 'Saved to Post') end
            as is_on_target,
        false as is_acceleration,
        statsbomb_xg as provider_xg
    from typed
    where action_type is not null
),

-- A first-time pass that cuts out the opponents' is two actions.
interceptions as (
    select
        match_id,
        2 * event_order - 1 as event_order,
        period_id,
        time_seconds,
        team_id,
        player_id,
        'interception' as type_name,
        'success' as result_name,
        if(body_part_name = 'Head', 'head', 'foot') as bodypart_name,
        start_x,
        start_y,
        start_x as end_x,
        start_y as end_y
    from statsbomb_events
    where subtype_name = 'Interception' and start_x is not null and team_id is not null
)

select * from actions  -- noqa: AM07
union all by name
select * from interceptions
