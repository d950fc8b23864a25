with places as (
    select
        match_id,
        event_order(event_index, rowid) as event_order,
        tactics ->> 'formation' as formation,
        unnest(from_json(
            tactics -> 'lineup',
            '[{"player": {"id": "bigint", "name": "varchar"}, "position": {"name": "varchar"}}]'
        )) as place
    from events
    where type_name in ('Starting XI', 'Tactical Shift') and period_id between 1 and 4
)

select
    match_id,
    event_order,
    formation,
    place.player.id as player_id,
    min(place.player.name) as player_name,
    min(place.position.name) as role
from places
where place.player.id is not null
group by all
