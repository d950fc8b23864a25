-- Subtypes: 10 in the air, 11 with the ball, 12 against it, 13 for a loose ball; 20-27 are fouls,
-- and 50 the ball going out. Tags: 701 lost, 702 neutral, 703 won, 503 and 504 a take-on.
with events as (
    select
        file_order,
        match_id,
        period_id,
        time_seconds,
        team_id,
        player_id,
        subtype_id,
        list_contains(tags, 703)::integer - list_contains(tags, 701)::integer as outcome,
        list_contains(tags, 503) or list_contains(tags, 504) as is_take_on,
        list_contains(tags, 1802) as is_stray,
        -- The events are stored in the order of play.
        count(case when subtype_id > 13 then 1 end) over so_far as turn
    from wyscout_events
    where team_id is not null
    window so_far as (rows between unbounded preceding and current row)  -- noqa: PRS
),

-- Each duel with the events other than duels on either side. A stray one leaves the ball to nobody.
in_context as (
    select
        duels.*,
        if(earlier.is_stray, -1, earlier.team_id) as last_holder_id,
        later.team_id as next_actor_id,
        later.subtype_id as next_subtype_id
    from events as duels
    left join events as earlier
        on
            duels.turn = earlier.turn and earlier.subtype_id > 13
            and duels.match_id = earlier.match_id and duels.period_id = earlier.period_id
    left join events as later
        on
            duels.turn + 1 = later.turn and later.subtype_id > 13
            and duels.match_id = later.match_id and duels.period_id = later.period_id
    where duels.subtype_id between 10 and 12
),

-- Both rows of a ground duel are judged from the attacker's side, so that they agree.
judged as (
    select
        *,
        subtype_id = 11 as is_attacker,
        if(is_attacker, outcome, -outcome) as attacker_outcome,
        last_holder_id != -1 and (last_holder_id = team_id) = is_attacker as had_ball,
        next_subtype_id != 50 and (next_actor_id = team_id) = is_attacker as still_has_ball,
        next_subtype_id between 20 and 27 as is_foul,
        case
            when subtype_id = 10 then case when outcome != 0 then 'aerial' end
            when is_take_on and attacker_outcome = 1 then 'take_on'
            when is_take_on and attacker_outcome = 0 and still_has_ball then 'take_on'
            when is_foul or not had_ball then null
            when attacker_outcome = -1 or (attacker_outcome = 0 and not still_has_ball)
                then 'tackle'
        end as kind
    from in_context
)

select
    *,
    if(kind = 'aerial', outcome = 1, (kind = 'take_on') = is_attacker) as is_won,
    coalesce(next_subtype_id != 50 and next_actor_id = team_id, false) as is_kept
from judged
where kind is not null
