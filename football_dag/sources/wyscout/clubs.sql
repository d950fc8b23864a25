select
    getvariable('first_file') + file_index::integer as file_id,
    wyid as team_id,
    unescaped(name) as team_name,
    type = 'national' as is_national
from read_json(
    getvariable('paths'),
    format = 'array',
    columns = { 'wyId': 'bigint', 'name': 'varchar', 'type': 'varchar' }
)
