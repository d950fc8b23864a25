with events as (
    select
        *,
        file_index,
        list_transform(tags, lambda tag: tag.id) as tag_ids,
        positions[1] as origin,
        -- A corner flag stands for "no position".
        case
            when positions[2].x not in (0, 100) or positions[2].y not in (0, 100) then positions[2]
        end as destination
    from read_json(
        getvariable('paths'),
        format = 'array',
        columns = {
            'id': 'bigint',
            'matchId': 'bigint',
            'matchPeriod': 'varchar',
            'eventSec': 'double',
            'teamId': 'bigint',
            'playerId': 'bigint',
            'eventId': 'smallint',
            'subEventId': 'varchar',
            'tags': 'struct(id smallint)[]',
            'positions': 'struct(x double, y double)[]',
            'recipientId': 'bigint',
            'xg': 'double'
        }
    )
)

select
    getvariable('first_file') + file_index::integer as file_id,
    matchid as match_id,
    id as event_id,
    case matchperiod when '1H' then 1 when '2H' then 2 when 'E1' then 3 when 'E2' then 4 end
        as period_id,
    greatest(eventsec, 0) as time_seconds,
    teamid as team_id,
    nullif(playerid, 0) as player_id,
    -- An offside has no subtype.
    coalesce(try_cast(nullif(subeventid, '') as smallint), eventid * 10) as subtype_id,
    wyscout_x(origin.x) as start_x,
    wyscout_y(origin.y) as start_y,
    wyscout_x(destination.x) as end_x,
    wyscout_y(destination.y) as end_y,
    tag_ids as tags,
    nullif(recipientid, 0) as recipient_id,
    xg as provider_xg
from events
where matchid is not null and eventsec is not null
