select
    getvariable('first_file') + file_index::integer as file_id,
    match_of(filename) as match_id,
    unnest(lineup, recursive := true)  -- noqa: AL03
from read_json(
    getvariable('paths'),
    format = 'array',
    columns = {
        'lineup': 'struct(
            player_id bigint, player_name varchar, player_nickname varchar, birth_date varchar
        )[]'
    }
)
