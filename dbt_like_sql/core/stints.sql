with swaps as (
    select
        *,
        coalesce(minute - lag(minute) over team_order > 1, true) as opens_window
    from lineup_changes
    where kind in ('on', 'off')
    window team_order as (partition by match_id, team_id order by minute, event_order)
),

windows as (
    select
        *,
        sum(opens_window::integer) over (
            partition by match_id, team_id order by minute, event_order
        ) as window_id
    from swaps
),

-- Where the source does not say who replaced whom, changes within a minute of each other pair off
-- if as many come on as go off; otherwise only those at the very same time do.
unpaired as (
    select
        windows.*,
        if(
            sum(if(windows.is_entry, 1, -1)) over (
                partition by windows.match_id, windows.team_id, windows.window_id
            ) = 0,
            -windows.window_id,
            windows.minute
        ) as occasion
    from windows
    anti join swaps
        on
            windows.match_id = swaps.match_id and windows.player_id = swaps.replaced_player_id
            and not windows.is_entry
    where windows.replaced_player_id is null
),

ranked as (
    select
        *,
        row_number() over (
            partition by match_id, team_id, occasion, is_entry order by minute, event_order
        ) as turn
    from unpaired
),

pairs as (
    select
        incoming.match_id,
        incoming.event_order,
        outgoing.player_id as replaced_player_id,
        outgoing.minute
    from ranked as incoming
    inner join ranked as outgoing using (match_id, team_id, occasion, turn)
    where incoming.is_entry and not outgoing.is_entry
),

changes as (
    select
        changes.* replace (
            coalesce(pairs.minute, changes.minute) as minute,
            coalesce(pairs.replaced_player_id, changes.replaced_player_id) as replaced_player_id
        ),
        lead(changes.minute) over career as exit_minute,
        lead(changes.kind) over career as exit_kind
    from lineup_changes as changes
    left join pairs using (match_id, event_order)
    window career as (
        partition by changes.match_id, changes.team_id, changes.person
        order by changes.minute, changes.event_order
    )
),

replaced as (
    select distinct
        match_id,
        replaced_player_id as player_id
    from changes
),

spells as (
    select
        changes.*,
        coalesce(changes.exit_minute, clocks.end_minute) as end_minute,
        case
            when changes.exit_kind is null then 'full_time'
            when changes.exit_kind != 'off' then changes.exit_kind
            when changes.exit_minute = clocks.end_minute then 'full_time'
            else if(replaced.player_id is null, 'left', 'substituted')
        end as end_reason
    from changes
    inner join clocks on changes.match_id = clocks.match_id and clocks.period_id is null
    left join replaced
        on changes.match_id = replaced.match_id and changes.player_id = replaced.player_id
    where changes.is_entry
)

select
    spells.match_id,
    row_number() over (
        partition by spells.match_id order by spells.team_id, spells.minute, spells.person
    ) as stint_id,
    spells.team_id,
    players.player_id,
    players.player_name,
    spells.minute as start_minute,
    spells.end_minute,
    spells.kind = 'start' as is_starter,
    coalesce(spells.position, players.position) as position,
    spells.role,
    made_way.player_id as replaced_player_id,
    spells.end_reason,
    spells.passes_attempted
from spells
left join players on spells.player_id = players.player_id
left join players as made_way on spells.replaced_player_id = made_way.player_id
where spells.end_minute > spells.minute
