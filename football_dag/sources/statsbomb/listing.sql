select
    getvariable('first_file') + file_index::integer as file_id,
    match_id,
    try_cast(match_date as date) + coalesce(try_cast(kick_off as time), time '00:00') as kickoff,
    case
        when match_status in ('postponed', 'abandoned', 'cancelled') then match_status
        when match_status = 'deleted' then 'withdrawn'
        when home_score is null or away_score is null then 'not yet played'
        else 'played'
    end as status,
    home_team.home_team_id,
    home_team.home_team_name,
    away_team.away_team_id,
    away_team.away_team_name,
    home_score as home_goals,
    away_score as away_goals,
    competition_stage.name as stage,
    match_week as round,
    case
        when getvariable('is_national') then coalesce(stadium.country != home_team.country, true)
        else competition_stage.name = 'Final'
    end as is_neutral,
    home_team.managers[1].id as home_manager_id,
    coalesce(home_team.managers[1].nickname, home_team.managers[1].name) as home_manager_name,
    away_team.managers[1].id as away_manager_id,
    coalesce(away_team.managers[1].nickname, away_team.managers[1].name) as away_manager_name,
    null as home_rank,
    null as away_rank,
    metadata.xy_fidelity_version as xy_fidelity,
    metadata.shot_fidelity_version as shot_fidelity
from read_json(
    getvariable('paths'),
    format = 'array',
    columns = {
        'match_id': 'bigint',
        'match_date': 'varchar',
        'kick_off': 'varchar',
        'match_status': 'varchar',
        'match_week': 'integer',
        'home_score': 'integer',
        'away_score': 'integer',
        'metadata': 'struct(xy_fidelity_version varchar, shot_fidelity_version varchar)',
        'competition_stage': 'struct(name varchar)',
        'stadium': 'struct(country struct(id bigint))',
        'home_team': 'struct(
            home_team_id bigint, home_team_name varchar, country struct(id bigint),
            managers struct(id bigint, name varchar, nickname varchar)[]
        )',
        'away_team': 'struct(
            away_team_id bigint, away_team_name varchar,
            managers struct(id bigint, name varchar, nickname varchar)[]
        )'
    }
)
