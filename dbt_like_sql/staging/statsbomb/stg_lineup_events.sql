-- The line-up files' spans can end before they start, so everything here comes from the events.
with involvement as (
    select
        match_id,
        player_id,
        arg_min(role, event_order) filter (where role != 'Substitute') as first_role,
        max(event_order) filter (where type_name != 'Bad Behaviour') as last_event
    from statsbomb_events
    group by match_id, player_id
),

starters as (
    select
        events.match_id,
        events.event_order,
        1 as period_id,
        0 as time_seconds,
        events.team_id,
        'start' as kind,
        tactics.player_id,
        tactics.role
    from statsbomb_events as events
    inner join statsbomb_tactics as tactics using (match_id, event_order)
    where events.type_name = 'Starting XI'
),

entries as (
    select
        events.match_id,
        events.event_order,
        events.period_id,
        events.time_seconds,
        events.team_id,
        'on' as kind,
        events.replacement_id as player_id,
        events.player_id as replaced_player_id,
        coalesce(involvement.first_role, events.role) as role
    from statsbomb_events as events
    left join involvement
        on events.match_id = involvement.match_id and events.replacement_id = involvement.player_id
    where events.type_name = 'Substitution'
),

exits as (
    select
        events.match_id,
        events.event_order,
        events.period_id,
        events.time_seconds,
        events.team_id,
        events.player_id,
        case
            when events.type_name = 'Substitution' then 'off'
            when events.outcome_name in ('Red Card', 'Second Yellow') then 'sent_off'
            -- Most who step off for treatment come back, or are substituted.
            when events.event_order = involvement.last_event then 'left'
        end as kind
    from statsbomb_events as events
    inner join involvement
        on events.match_id = involvement.match_id and events.player_id = involvement.player_id
    where
        events.type_name in ('Substitution', 'Player Off')
        or events.outcome_name in ('Red Card', 'Second Yellow')
),

changes as (
    select * from starters
    union all by name
    select * from entries
    union all by name
    select * from exits
    where kind is not null
)

select
    match_id,
    row_number() over (partition by match_id order by event_order, kind, player_id) as event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    kind,
    replaced_player_id,
    case
        when role = 'Goalkeeper' then 'GK'
        when role like '%Back' then 'DF'
        when role like '%Midfield' then 'MF'
        when role like '%Wing' or role like '%Forward' or role like '%Striker' then 'FW'
    end as position,
    role,
    null as passes_attempted
from changes
