with places as (
    select
        match_id,
        period_id * 1000000 + event_order as event_order,
        period_id,
        time_seconds,
        team_id,
        formation,
        unnest(lineup) as place
    from statsbomb_events
    where lineup is not null
)

select
    * exclude (place),
    place.player_id,
    min(place.role) as role,
    null as slot
from places
where place.player_id is not null
group by all
