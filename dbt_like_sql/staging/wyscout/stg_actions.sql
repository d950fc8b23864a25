-- Subtypes: 10-13 duels, 20-27 fouls, 30-36 restarts, 40 keeper leaves his line, 50-51 stoppages,
-- 60 offside, 70 acceleration, 71 clearance, 72 touch, 73 carry, 80-86 passes, 90-91 saves,
-- 100 shot.
with events as (
    select
        * exclude (tags),
        10 * match_id + period_id as half,
        subtype_id between 10 and 13 as is_duel,
        subtype_id between 81 and 86 or subtype_id in (31, 34, 36) as is_plain_pass,
        list_contains(tags, 1801) as is_accurate,
        list_contains(tags, 1401) as is_cut_out,
        list_contains(tags, 2101) as is_blocked,
        list_contains(tags, 101) as is_goal,
        list_contains(tags, 102) as is_own_goal,
        case
            when subtype_id between 10 and 13
                then case when subtype_id = 11 and list_has_any(tags, [503, 504]) then 'take_on' end
            when subtype_id between 20 and 27
                then case
                    when list_has_any(tags, [1701, 1703]) then 'red_card'
                    when list_contains(tags, 1702) then 'yellow_card'
                end
            when subtype_id = 72 and list_contains(tags, 1302) then 'missed'
            when list_contains(tags, 1001) then 'fair_play'
            when subtype_id = 86 or list_contains(tags, 901) then 'through'
            when subtype_id in (83, 84) or list_contains(tags, 801) then 'high'
        end as manner,
        case
            when subtype_id in (36, 81, 90, 91) then 'other'
            when subtype_id in (10, 82) then 'head'
            when list_contains(tags, 403) then 'head/other'
            when list_contains(tags, 401) then 'foot_left'
            when list_contains(tags, 402) then 'foot_right'
            else 'foot'
        end as bodypart_name
    from wyscout_events
    where subtype_id != 40 and start_x is not null and start_y is not null and team_id is not null
),

-- The events are stored in the order of play, and a window that need not sort them takes half as
-- long. A duel is written once for each side, so a team's next event may be the one after next.
neighbours as (
    select
        *,
        row_number() over () as place,
        lag(half) over () = half
        and lag(case when is_plain_pass and not is_blocked then team_id end) over () != team_id
            as follows_their_pass,
        if(lead(half) over () = half, lead(subtype_id) over (), null) as next_subtype_id,
        lead(half) over () = half and lead(team_id) over () = team_id as is_next_own,
        lead(player_id) over () as next_player_id,
        lead(is_accurate) over () as is_next_accurate,
        lead(subtype_id, 2) over () as second_subtype_id,
        lead(half, 2) over () = half and lead(team_id, 2) over () = team_id as is_second_own,
        lead(player_id, 2) over () as second_player_id
    from events
),

in_sequence as (
    select
        neighbours.*,
        duels.kind as duel_won,
        duels.is_kept as is_duel_kept
    from neighbours
    left join wyscout_duels as duels
        on
            neighbours.match_id = duels.match_id and neighbours.file_order = duels.file_order
            and duels.is_won
),

followed as (
    select
        *,
        -- The tag is on blocks, clearances and defensive headers too, which others count apart.
        coalesce(is_cut_out and follows_their_pass and subtype_id not in (71, 82), false)
            as is_interception,
        next_subtype_id between 10 and 13 as is_next_duel,
        coalesce(
            case
                when is_next_duel then is_next_own = is_next_accurate
                else is_next_own and (next_subtype_id >= 70 or next_subtype_id = 60)
            end,
            false
        ) as is_kept,
        case
            when is_next_own and (is_next_duel or next_subtype_id >= 70) then next_player_id
            when is_next_duel and is_second_own and second_subtype_id between 10 and 13
                then second_player_id
        end as next_team_mate
    from in_sequence
),

typed as (
    select
        *,
        case
            when is_own_goal then 'bad_touch'
            -- The ball was put out, or given back, for an injury.
            when manner = 'fair_play' then null
            when subtype_id between 81 and 86 then 'pass'
            -- A duel of nobody's would break a link that may well be whole.
            when is_duel and player_id is null then null
            when duel_won = 'tackle' then 'tackle'
            when is_duel then manner
            when subtype_id = 72
                then case
                    when is_interception then 'interception'
                    when is_cut_out then null
                    -- Bringing the ball under control is part of whatever the player does next.
                    when manner = 'missed' or next_team_mate = player_id then null
                    else 'bad_touch'
                end
            when subtype_id = 80 then 'cross'
            when subtype_id in (70, 73) then 'dribble'
            when subtype_id = 71 then 'clearance'
            when subtype_id = 100 then 'shot'
            when subtype_id = 30 then if(manner = 'high', 'corner_crossed', 'corner_short')
            when subtype_id = 31 then 'freekick_short'
            when subtype_id = 32 then 'freekick_crossed'
            when subtype_id = 33 then 'shot_freekick'
            when subtype_id = 34 then 'goalkick'
            when subtype_id = 35 then 'shot_penalty'
            when subtype_id = 36 then 'throw_in'
            when subtype_id in (20, 21, 25, 27) then 'foul'
            when subtype_id in (90, 91) and not is_goal then 'keeper_save'
        end as type_name,
        subtype_id in (33, 35, 100) as is_shot,
        subtype_id between 80 and 86 or subtype_id in (30, 31, 32, 34, 36) as is_pass,
        -- These happen on one spot: their "end" is only where the next event begins.
        subtype_id < 30 or subtype_id = 72 as is_on_the_spot,
        is_shot or is_blocked or is_own_goal or subtype_id in (90, 91) as has_no_end,
        -- A pass or run that cuts out the opponents' ball is two actions.
        is_interception and not is_own_goal and (is_pass or subtype_id = 70) as is_double
    from followed
),

actions as (
    select
        match_id,
        -- A tackle follows the take-on that it stops, whichever is written first.
        4 * place + if(type_name = 'tackle' and next_subtype_id = 11 and not is_next_own, 5, 0)
            as event_order,
        case when is_shot then event_id end as event_id,
        period_id,
        time_seconds,
        team_id,
        player_id,
        type_name,
        case
            when is_own_goal then 'owngoal'
            when is_shot then if(is_goal, 'success', 'fail')
            when type_name = 'foul' then coalesce(manner, 'fail')
            when type_name = 'tackle' then if(is_duel_kept, 'success', 'fail')
            when type_name = 'take_on' then if(duel_won = 'take_on', 'success', 'fail')
            when is_pass and next_subtype_id = 60 and is_next_own then 'offside'
            when subtype_id in (71, 90, 91) then 'success'
            -- Goal kicks and touches carry no tag for accuracy.
            when subtype_id in (34, 72) then if(is_kept, 'success', 'fail')
            else if(is_accurate, 'success', 'fail')
        end as result_name,
        bodypart_name,
        -- Goal kicks and saves start at a placeholder, and get their customary spots.
        case
            when subtype_id = 34 then 5.5
            when subtype_id = 35 then 94
            when subtype_id in (90, 91) then 1
            else start_x
        end as action_x,
        if(subtype_id in (34, 35, 90, 91), 34, start_y) as action_y,
        case when is_on_the_spot then start_x when not has_no_end then end_x end as end_x,
        case when is_on_the_spot then start_y when not has_no_end then end_y end as end_y,
        case when is_pass then nullif(coalesce(recipient_id, next_team_mate), player_id) end
            as receiver_id,
        case when is_pass then manner end as pass_style,
        case when is_shot then is_goal or is_accurate end as is_on_target,
        provider_xg,
        subtype_id = 70 as is_acceleration,
        is_double
    from typed
    where type_name is not null
),

parts as (
    select
        *,
        unnest(if(is_double, [true, false], [false])) as is_first_part
    from actions
)

select
    match_id,
    event_order - is_first_part::integer as event_order,
    event_id,
    period_id,
    time_seconds,
    team_id,
    player_id,
    if(is_first_part, 'interception', type_name) as type_name,
    if(is_first_part, 'success', result_name) as result_name,
    bodypart_name,
    action_x as start_x,
    action_y as start_y,
    if(is_first_part, action_x, end_x) as end_x,
    if(is_first_part, action_y, end_y) as end_y,
    if(is_first_part, null, receiver_id) as receiver_id,
    if(is_first_part, null, pass_style) as pass_style,
    is_on_target,
    provider_xg,
    is_acceleration
from parts
