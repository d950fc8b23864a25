-- A lineage is a starter and those who replace one another after him.
with recursive lineages as (
    select
        match_id,
        team_id,
        player_id,
        start_minute,
        end_minute,
        stint_id as lineage_id
    from stints
    where replaced_player_id is null
    union all
    select
        stints.match_id,
        stints.team_id,
        stints.player_id,
        stints.start_minute,
        stints.end_minute,
        lineages.lineage_id
    from stints
    inner join lineages
        on
            stints.match_id = lineages.match_id
            and stints.replaced_player_id = lineages.player_id
            and stints.start_minute > lineages.start_minute
),

announcements as (
    select distinct
        places.match_id,
        places.team_id,
        places.event_order,
        least(clocks.start_minute + places.time_seconds / 60, clocks.end_minute) as start_minute
    from stg_formations as places
    inner join clocks
        on
            places.match_id = clocks.match_id
            and places.period_id is not distinct from clocks.period_id
),

spans as (
    select
        *,
        lead(start_minute, 1, 'infinity'::double) over (
            partition by match_id, team_id order by start_minute, event_order
        ) as end_minute
    from announcements
),

filled as (
    select
        spans.match_id,
        spans.team_id,
        greatest(spans.start_minute, holder.start_minute) as start_minute,
        least(spans.end_minute, holder.end_minute) as end_minute,
        places.formation,
        holder.player_id,
        places.role,
        places.slot,
        holder.player_id = places.player_id as is_named
    from spans
    inner join stg_formations as places using (match_id, team_id, event_order)
    inner join lineages as named
        on places.match_id = named.match_id and places.player_id = named.player_id
    inner join lineages as holder
        on named.match_id = holder.match_id and named.lineage_id = holder.lineage_id
)

select distinct on (match_id, team_id, player_id, start_minute) *
from filled
where end_minute > start_minute and player_id is not null
order by
    match_id asc, team_id asc, player_id asc, start_minute asc, is_named desc, role asc, slot asc
