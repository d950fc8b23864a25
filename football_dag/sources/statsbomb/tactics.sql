with places as (
    select
        match_id,
        event_order(event_index, place) as event_order,
        tactics ->> 'formation' as formation,
        unnest(from_json(
            tactics -> 'lineup',
            '[{"player": {"id": "bigint", "name": "varchar"}, "position": {"name": "varchar"}}]'
        )) as slot
    from numbered_events
    where type_name in ('Starting XI', 'Tactical Shift') and period_id between 1 and 4
)

select
    match_id,
    event_order,
    formation,
    slot.player.id as player_id,
    min(slot.player.name) as player_name,
    min(slot.position.name) as role
from places
where slot.player.id is not null
group by all
