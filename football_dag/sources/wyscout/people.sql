select
    getvariable('first_file') + file_index::integer as file_id,
    wyid as player_id,
    unescaped(shortname) as short_name,
    unescaped(nullif(trim(concat_ws(' ', firstname, lastname)), '')) as full_name,
    role.code2 as role_code,
    try_cast(birthdate as date) as birth_date,
    foot
from read_json(
    getvariable('paths'),
    format = 'array',
    columns = {
        'wyId': 'bigint',
        'shortName': 'varchar',
        'firstName': 'varchar',
        'lastName': 'varchar',
        'role': 'struct(code2 varchar)',
        'birthDate': 'varchar',
        'foot': 'varchar'
    }
)
