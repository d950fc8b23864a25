with shots as (
    select
        match_id,
        generate_subscripts(shots, 1) as shot_number,
        unnest(shots, recursive := true)  -- noqa: AL03
    from plain_matches
),

actions_without_shots as (
    select
        match_id,
        unnest(actions, recursive := true)  -- noqa: AL03
    from plain_matches
    where len(shots) = 0
)

select
    match_id,
    shot_number as event_order,
    null as period_id,
    60 * minute as time_seconds,
    team_id,
    player_id,
    outcome = 'own_goal' as is_own_goal
from shots
where outcome != 'no_goal' and period is distinct from 5
union all
select
    match_id,
    action_id as event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    result_name = 'owngoal' as is_own_goal
from actions_without_shots
where
    period_id < 5
    and (result_name = 'owngoal' or (type_name like 'shot%' and result_name = 'success'))
