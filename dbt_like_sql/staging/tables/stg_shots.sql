with shots as (
    select
        match_id,
        generate_subscripts(shots, 1) as shot_number,
        unnest(shots, recursive := true)  -- noqa: AL03
    from plain_matches
),

spelled as (
    select
        *,
        regexp_replace(lower(last_action), '[^a-z]', '', 'g') as lead_up
    from shots
)

select
    match_id,
    format('{}-{:03d}', match_id, shot_number) as shot_id,
    -- Shots stay on the running clock of the appearances.
    null as period_id,
    60 * minute as time_seconds,
    team_id,
    player_id,
    x,
    y,
    body_part,
    situation,
    case
        when lead_up in ('pass', 'cross', 'carry', 'rebound') then lead_up
        when lead_up in ('headpass', 'layoff') then 'pass'
        when lead_up in ('throughball', 'throughpass') then 'through_ball'
        when lead_up in ('highpass', 'chipped') then 'high_pass'
        when lead_up in ('takeon', 'dribble') then 'take_on'
        when lead_up in ('recovery', 'ballrecovery', 'interception', 'tackle') then 'recovery'
        when lead_up is null or lead_up in ('none', 'standard') then 'none'
        else 'other'
    end as last_action,
    outcome = 'goal' as is_goal,
    provider_xg,
    assist_player_id,
    on_target = 'yes' as is_on_target
from spelled
where outcome != 'own_goal' and period is distinct from 5
