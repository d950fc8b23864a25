select
    getvariable('first_file') + file_index::integer as file_id,
    wyid as match_id,
    try_cast(dateutc as timestamp) as kickoff,
    case lower(coalesce(status, 'played'))
        when 'fixture' then 'not yet played'
        when 'suspended' then 'abandoned'
        else lower(coalesce(status, 'played'))
    end as status,
    gameweek,
    map_values(teamsdata) as sides
from read_json(
    getvariable('paths'),
    format = 'array',
    columns = {
        'wyId': 'bigint',
        'dateutc': 'varchar',
        'status': 'varchar',
        'gameweek': 'integer',
        'teamsData': 'map(varchar, struct(
            teamId bigint, side varchar, coachId bigint, score integer, scoreET integer,
            scoreP integer, formation json
        ))'
    }
)
