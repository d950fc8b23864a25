with actions as (
    select
        match_id,
        generate_subscripts(actions, 1) as event_order,
        unnest(actions, recursive := true)  -- noqa: AL03
    from plain_matches
)

select
    match_id,
    event_order,
    match_id || '-' || action_id as event_id,
    period_id,
    time_seconds,
    team_id,
    player_id,
    -- Some converters write an own goal as a shot.
    if(result_name = 'owngoal', 'bad_touch', type_name) as type_name,
    result_name,
    bodypart_name,
    start_x,
    start_y,
    end_x,
    end_y,
    receiver_id,
    null as pass_style,
    case
        when type_name like 'shot%'
            then result_name = 'success' or lead(type_name, 1, '') over play = 'keeper_save'
    end as is_on_target,
    false as is_acceleration,
    null as provider_xg
from actions
where period_id < 5 and type_name != 'non_action'
window play as (partition by match_id order by event_order)
