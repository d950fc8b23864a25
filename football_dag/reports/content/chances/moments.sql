-- Every goal and red card, and the five best chances missed.
with chances as (
    select
        match_id,
        shots.period_id,
        shots.minute,
        shots.team_id,
        shots.player_id,
        shots.assist_player_id as other_id,
        if(shots.is_goal, 'goal', 'shot') as kind,
        shots.situation,
        shot_xg.xg
    from shots
    left join shot_xg using (match_id, shot_id)
    qualify
        shots.is_goal
        or shot_xg.xg is not null
        and row_number() over (
            partition by match_id, shots.is_goal order by shot_xg.xg desc, shot_id asc
        ) <= 5
),

other_goals as (
    select
        goals.match_id,
        goals.period_id,
        goals.minute,
        goals.team_id,
        goals.player_id,
        if(goals.is_own_goal, 'own_goal', 'goal') as kind
    from goals
    anti join shots
        on
            goals.match_id = shots.match_id
            and goals.team_id = shots.team_id
            and shots.is_goal
            and not goals.is_own_goal
            and abs(goals.minute - shots.minute) < 0.1
),

dismissals as (
    select
        match_id,
        period_id,
        minute,
        team_id,
        player_id,
        card as kind
    from cards
    where card != 'yellow'
    union all by name
    -- A source without cards may still say why a player left.
    select
        match_id,
        stints.end_minute as minute,
        stints.team_id,
        player_id,
        'red' as kind
    from stints
    anti join cards using (match_id, player_id)
    where stints.end_reason = 'sent_off'
),

moments as (
    select * from chances
    union all by name
    select * from other_goals
    union all by name
    select * from dismissals
)

select * from moments
order by match_id asc, minute asc, kind asc, player_id asc
