with taken as (
    select
        team_id,
        actions.player_id,
        case
            when actions.type_name = 'freekick_crossed' then 'crossed_free_kicks'
            when actions.start_y > 34 then 'left_corners'
            else 'right_corners'
        end as kind
    from actions
    semi join chosen using (match_id, team_id)
    where actions.type_name in ('corner_crossed', 'corner_short', 'freekick_crossed')
    union all
    select
        team_id,
        shots.player_id,
        if(shots.situation = 'penalty', 'penalties', 'direct_free_kicks') as kind
    from shots
    semi join chosen using (match_id, team_id)
    where shots.situation in ('penalty', 'free_kick')
),

-- Null for a source without actions, which does not say who took corners.
known as (
    select min(0) as zero from threat
)

select
    taken.team_id as file_of,
    taken.player_id,
    known.zero + count(*) filter (taken.kind like '%corners') as corners,
    known.zero + count(*) filter (taken.kind = 'left_corners') as left_corners,
    known.zero + count(*) filter (taken.kind = 'right_corners') as right_corners,
    known.zero + count(*) filter (taken.kind = 'crossed_free_kicks') as crossed_free_kicks,
    count(*) filter (taken.kind = 'direct_free_kicks') as direct_free_kicks,
    count(*) filter (taken.kind = 'penalties') as penalties
from taken, known
where taken.player_id is not null
group by taken.team_id, taken.player_id, known.zero
order by file_of asc, count(*) desc, taken.player_id asc
