with events as (
    select
        *,
        list_has_any(qualifiers, ['high_pass', 'chipped_pass', 'launch']) as is_high,
        -- A duel or a mere touch is no action, but it shows whom a pass reached.
        if(
            lead(time_seconds) over own_play - time_seconds <= 10,
            nullif(lead(player_id) over own_play, player_id),
            null
        ) as next_team_mate_id
    from feed_events
    where
        start_x is not null
        and kind not in ('card', 'substitution', 'formation_change', 'pressure', 'ball_out')
    window own_play as (partition by match_id, period_id, team_id order by event_order)
),

typed as (
    select
        *,
        case
            when result = 'own_goal' or kind = 'miscontrol' then 'bad_touch'
            when kind = 'shot' and 'penalty' in qualifiers then 'shot_penalty'
            when kind = 'shot' and 'free_kick' in qualifiers then 'shot_freekick'
            when kind = 'pass' and 'throw_in' in qualifiers then 'throw_in'
            when kind = 'pass' and 'goal_kick' in qualifiers then 'goalkick'
            -- Not every feed says whether a corner was crossed: one that reaches the box was.
            when kind = 'pass' and 'corner_kick' in qualifiers
                then if(
                    is_high or 'cross' in qualifiers or abs(end_y - 34) < 20.16,
                    'corner_crossed',
                    'corner_short'
                )
            when kind = 'pass' and 'free_kick' in qualifiers
                then if(is_high or 'cross' in qualifiers, 'freekick_crossed', 'freekick_short')
            when kind = 'pass' and 'cross' in qualifiers then 'cross'
            when kind = 'goalkeeper' and 'claim' in qualifiers then 'keeper_claim'
            when kind = 'goalkeeper' and 'punch' in qualifiers then 'keeper_punch'
            when kind = 'goalkeeper' and list_has_any(qualifiers, ['pick_up', 'smother'])
                then 'keeper_pick_up'
            when kind = 'goalkeeper' and list_has_any(qualifiers, ['save', 'reflex'])
                then 'keeper_save'
            when kind = 'carry' then 'dribble'
            when kind = 'foul_committed' then 'foul'
            when kind in ('pass', 'shot', 'take_on', 'tackle', 'interception', 'clearance')
                then kind
        end as type_name,
        kind = 'pass' and result = 'complete' as is_received
    from events
)

select
    match_id,
    event_order,
    event_id,
    period_id,
    time_seconds,
    team_id,
    player_id,
    type_name,
    case
        when result = 'own_goal' then 'owngoal'
        when result = 'offside' then 'offside'
        when is_received or result in ('complete', 'success', 'won', 'goal') then 'success'
        when kind in ('clearance', 'goalkeeper') and result is null then 'success'
        when list_has_any(qualifiers, ['red', 'second_yellow']) then 'red_card'
        when 'first_yellow' in qualifiers then 'yellow_card'
        else 'fail'
    end as result_name,
    case
        when list_has_any(qualifiers, ['head', 'head_pass']) then 'head'
        when 'head_other' in qualifiers then 'head/other'
        when 'left_foot' in qualifiers then 'foot_left'
        when 'right_foot' in qualifiers then 'foot_right'
        when kind = 'goalkeeper' or list_has_any(qualifiers, ['other', 'hand_pass', 'throw_in'])
            then 'other'
        else 'foot'
    end as bodypart_name,
    if(type_name = 'shot_penalty', 94, start_x) as start_x,
    if(type_name = 'shot_penalty', 34, start_y) as start_y,
    -- What is neither a kick nor a carry ends where it began.
    if(kind in ('pass', 'shot', 'carry', 'clearance'), end_x, start_x) as end_x,
    if(kind in ('pass', 'shot', 'carry', 'clearance'), end_y, start_y) as end_y,
    if(is_received, coalesce(receiver_id, next_team_mate_id), null) as receiver_id,
    case
        when 'through_ball' in qualifiers then 'through'
        when is_high then 'high'
    end as pass_style,
    case when type_name like 'shot%' then result in ('goal', 'saved') end as is_on_target,
    false as is_acceleration,
    provider_xg
from typed
where type_name is not null
