-- One match's moments, each under every kind that it is: a penalty is a shot, and may be a goal.
-- $1 is the match, and $2 the xT that makes a move a threat.
with played as (
    select
        actions.*,
        action_xt.xt,
        shot_xg.xg,
        shots.situation,
        shots.body_part,
        shots.assist_player_id,
        case
            when actions.type_name in ('foul', 'clearance', 'bad_touch') then null
            when actions.type_name not like 'shot%' then actions.result_name
            when actions.result_name = 'success' then 'goal'
            when actions.is_on_target then 'saved'
            when not actions.is_on_target then 'off_target_or_blocked'
            else 'no_goal'
        end as outcome
    from actions
    left join action_xt using (match_id, action_id)
    left join shots using (match_id, action_id)
    left join shot_xg using (match_id, shot_id)
    where match_id = $1
),

kinds as (
    select
        *,
        unnest([
            case
                when type_name like 'shot%' then 'shot'
                when type_name like 'corner%' then 'corner'
                when type_name like 'freekick%' then 'free_kick'
                when type_name = 'keeper_save' then 'save'
                when type_name like 'keeper%' then 'claim'
                when type_name = 'goalkick' then 'goal_kick'
                when type_name != 'dribble' then type_name
                -- As in the statistics: StatsBomb has a carry between almost any two passes.
                when (end_x - start_x) ** 2 + (end_y - start_y) ** 2 >= 15 ** 2 then 'carry'
            end,
            if(type_name = 'shot_freekick', 'free_kick', null),
            if(type_name = 'shot_penalty', 'penalty', null),
            if(xt >= $2, 'threat', null)
        ]) as kind
    from played
),

key_passes as (
    select
        passes.* replace (if(shots.outcome = 'goal', 'assist', 'shot') as outcome, shots.xg as xg),
        'key_pass' as kind
    from played as shots
    asof inner join played as passes
        on shots.assist_player_id = passes.player_id and shots.action_id > passes.action_id
),

-- From `goals`, which also has own goals and crosses that went in.
scored as (
    select
        period_id,
        goals.team_id,
        goals.player_id,
        played.xg,
        played.situation,
        played.body_part,
        played.assist_player_id,
        'goal' as kind,
        60 * (goals.minute - periods.start_minute) as time_seconds,
        if(goals.is_own_goal, 'own_goal', 'goal') as outcome
    from goals
    inner join periods using (match_id, period_id)
    left join played using (match_id, period_id, minute, team_id, player_id)
    where match_id = $1
    qualify row_number() over (partition by goals.goal_id order by played.outcome = 'goal' desc) = 1
),

booked as (
    select
        period_id,
        time_seconds,
        team_id,
        player_id,
        'card' as kind,
        card as outcome
    from cards
    where match_id = $1
),

moments as (
    select * from kinds
    union all by name
    select * from key_passes
    union all by name
    select * from scored
    union all by name
    select * from booked
)

select
    moments.kind,
    moments.period_id,
    moments.time_seconds,
    moments.team_id,
    teams.team_name,
    moments.player_id,
    actor.player_name,
    moments.outcome,
    moments.situation,
    receiver.player_name as receiver_name,
    assister.player_name as assister_name,
    moments.xg,
    moments.xt,
    moments.body_part,
    case
        when moments.start_x >= 70 then 'attacking'
        when moments.start_x >= 35 then 'middle'
        when moments.start_x >= 0 then 'defensive'
    end as third
from moments
inner join teams on moments.team_id = teams.team_id
left join players as actor on moments.player_id = actor.player_id
left join players as receiver on moments.receiver_id = receiver.player_id
left join players as assister on moments.assist_player_id = assister.player_id
where moments.kind is not null and moments.time_seconds is not null
order by
    moments.period_id, round(moments.time_seconds, 3), moments.action_id, moments.kind
