-- `actions` is stored in the order of play, so its windows need no sorting.
with typed as not materialized (
    select
        match_id,
        period_id,
        team_id,
        coalesce(player_id, '') as player_id,
        receiver_id,
        type_name,
        start_x,
        start_y,
        end_x,
        end_y,
        result_name = 'success' as is_success,
        type_name in ('pass', 'cross') as is_open_pass,
        type_name in ('throw_in', 'goalkick', 'shot_freekick', 'shot_penalty')
        or type_name like 'freekick%' or type_name like 'corner%' as is_restart,
        type_name like 'shot%' as is_shot,
        is_open_pass or is_restart and not is_shot as is_pass
    from actions
),

described as (
    select
        *,
        -- Products, as powers take ten times as long.
        sqrt((105 - start_x) * (105 - start_x) + (34 - start_y) * (34 - start_y)) as distance,
        sqrt((105 - end_x) * (105 - end_x) + (34 - end_y) * (34 - end_y))
        <= least(0.75 * distance, distance - 5) as is_progressive,
        -- Wyscout shows only the long runs, so shorter ones cannot be compared between sources.
        if(type_name = 'dribble', (end_x - start_x) ** 2 + (end_y - start_y) ** 2, 0) >= 15 ** 2
            as is_carry,
        start_x >= 88.5 and abs(start_y - 34) <= 20.16 as is_in_box,
        start_x >= 70 as is_in_final_third,
        type_name != 'foul' as is_on_ball,
        is_restart or lag(player_id, 1, '') over () != player_id
        or lag(is_pass or is_shot or type_name in ('clearance', 'foul'), 1, true) over ()
            as is_new_touch,
        lag(is_in_box) over () as was_in_box,
        lag(is_in_final_third) over () as was_in_final_third
    from typed
),

counts as (
    select
        match_id,
        team_id,
        player_id,
        count_if(is_pass) as passes,
        count_if(is_pass and is_success) as completed_passes,
        count_if(is_open_pass and is_success and is_progressive is true) as progressive_passes,
        count_if(is_open_pass and is_success and start_x < 70 and (end_x >= 70) is true)
            as final_third_passes,
        count_if(type_name = 'cross') as crosses,
        count_if(type_name like 'corner%') as corners,
        count_if(is_carry is true) as carries,
        count_if((is_carry and is_progressive) is true) as progressive_carries,
        count_if(type_name = 'take_on') as take_ons,
        count_if(type_name = 'take_on' and is_success) as take_ons_won,
        count_if(is_on_ball and is_new_touch) as touches,
        count_if(is_on_ball and is_in_final_third and (is_new_touch or not was_in_final_third))
            as final_third_touches,
        count_if(is_on_ball and is_in_box and (is_new_touch or not was_in_box)) as box_touches,
        count_if(type_name = 'tackle') as tackles,
        count_if(type_name = 'interception') as interceptions,
        count_if(type_name = 'clearance') as clearances,
        count_if(type_name = 'foul') as fouls,
        count_if(is_open_pass and start_x <= 63) as deep_passes,
        count_if(type_name = 'take_on' and is_success and start_x <= 63) as deep_take_ons_won,
        count_if(type_name in ('tackle', 'interception', 'foul') and start_x >= 42)
            as high_challenges
    from described
    group by match_id, team_id, player_id
),

-- Clearing, parrying or deflecting the ball is not having it.
holders as (
    select
        *,
        lag(match_id) over () = match_id and lag(period_id) over () = period_id
        and lag(team_id) over () != team_id as is_turnover,
        lag(team_id) over () as losing_team_id,
        lag(case when not is_shot then coalesce(receiver_id, player_id) end) over () as loser_id
    from typed
    where
        is_pass or is_shot or type_name in ('dribble', 'take_on')
        or type_name in ('tackle', 'interception', 'keeper_claim', 'keeper_pick_up') and is_success
),

turnovers as (
    select
        match_id,
        unnest([team_id, losing_team_id]) as team_id,
        unnest([player_id, coalesce(loser_id, '')]) as player_id,
        unnest([not is_restart, false])::integer as recoveries,
        unnest([false, loser_id is not null])::integer as losses
    from holders
    where is_turnover
),

together as (
    select * from counts
    union all by name
    select
        match_id,
        team_id,
        player_id,
        sum(recoveries)::integer as recoveries,
        sum(losses)::integer as losses
    from turnovers
    group by match_id, team_id, player_id
),

sums as (
    select
        match_id,
        team_id,
        player_id,
        sum(coalesce(columns(* exclude (match_id, team_id, player_id)), 0))
    from together
    group by match_id, team_id, player_id
)

-- What nobody ever did is something that the source does not record.
select
    match_id,
    team_id,
    player_id,
    case
        when max(columns(* exclude (match_id, team_id, player_id))) over () > 0
            then columns(* exclude (match_id, team_id, player_id))
    end
from sums
