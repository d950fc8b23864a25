with fielded as (
    select
        events.player_id,
        events.position,
        count(*) as matches
    from stg_lineup_events as events
    semi join periods on events.match_id = periods.match_id
    where events.kind in ('start', 'on')
    group by events.player_id, events.position
)

select distinct on (listed.player_id)
    listed.player_id,
    coalesce(listed.player_name, listed.player_id) as player_name,
    coalesce(listed.position, fielded.position) as position,
    coalesce(listed.full_name, listed.player_name, listed.player_id) as full_name,
    listed.birth_date,
    listed.foot
from stg_players as listed
inner join fielded on listed.player_id = fielded.player_id
order by listed.player_id asc, fielded.position is null, fielded.matches desc, fielded.position asc
