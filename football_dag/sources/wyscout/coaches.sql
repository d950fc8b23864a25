select
    getvariable('first_file') + file_index::integer as file_id,
    wyid as coach_id,
    unescaped(shortname) as coach_name
from
    read_json(
        getvariable('paths'),
        format = 'array',
        columns = { 'wyId': 'bigint', 'shortName': 'varchar' }
    )
