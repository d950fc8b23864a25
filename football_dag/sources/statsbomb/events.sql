-- Rare, wide objects stay JSON here, and no row is filtered: both cost more than they save.
with events as (
    select
        *,
        file_index,
        filename,
        type.name as type_name,
        from_json(shot, '{
            "end_location": ["double"], "statsbomb_xg": "double", "type": {"name": "varchar"},
            "outcome": {"name": "varchar"}, "body_part": {"name": "varchar"}, "aerial_won": "boolean"
        }') as strike
    from read_json(
        getvariable('paths'),
        format = 'array',
        columns = {
            'id': 'varchar',
            'index': 'integer',
            'period': 'integer',
            'timestamp': 'time',
            'type': 'struct(name varchar)',
            'team': 'struct(id bigint)',
            'player': 'struct(id bigint)',
            'position': 'struct(name varchar)',
            'play_pattern': 'struct(id integer)',
            'location': 'double[]',
            'under_pressure': 'boolean',
            'pass': 'struct(
                end_location double[], recipient struct(id bigint), height struct(name varchar),
                type struct(name varchar), outcome struct(name varchar),
                body_part struct(name varchar), technique struct(name varchar),
                "cross" boolean, through_ball boolean, aerial_won boolean
            )',
            'carry': 'struct(end_location double[])',
            'shot': 'json',
            'dribble': 'struct(outcome struct(name varchar))',
            'duel': 'struct(type struct(name varchar), outcome struct(name varchar))',
            'interception': 'struct(outcome struct(name varchar))',
            'clearance': 'struct(body_part struct(name varchar), aerial_won boolean)',
            'miscontrol': 'struct(aerial_won boolean)',
            'goalkeeper': 'struct(
                type struct(name varchar), outcome struct(name varchar),
                body_part struct(name varchar)
            )',
            'foul_committed': 'struct(card struct(name varchar))',
            'bad_behaviour': 'struct(card struct(name varchar))',
            'substitution': 'struct(replacement struct(id bigint, name varchar))',
            'tactics': 'json'
        }
    )
)

select
    getvariable('first_file') + file_index::integer as file_id,
    match_of(filename) as match_id,
    coalesce(index, 0) as event_index,
    case when type_name = 'Shot' then id end as event_id,
    period as period_id,
    epoch(timestamp) as time_seconds,
    team.id as team_id,
    player.id as player_id,
    position.name as role,
    type_name,
    coalesce(pass.type.name, strike.type.name, duel.type.name, goalkeeper.type.name)
        as subtype_name,
    coalesce(
        pass.outcome.name, strike.outcome.name, dribble.outcome.name, duel.outcome.name,
        interception.outcome.name, goalkeeper.outcome.name,
        foul_committed.card.name, bad_behaviour.card.name
    ) as outcome_name,
    coalesce(
        pass.body_part.name, strike.body_part.name,
        clearance.body_part.name, goalkeeper.body_part.name
    ) as body_part_name,
    location[1] as start_x,
    location[2] as start_y,
    coalesce(pass.end_location[1], carry.end_location[1], strike.end_location[1], start_x) as end_x,
    coalesce(pass.end_location[2], carry.end_location[2], strike.end_location[2], start_y) as end_y,
    pass.recipient.id as recipient_id,
    coalesce(pass.cross, false) as is_cross,
    coalesce(pass.height.name = 'High Pass', false) as is_high,
    coalesce(pass.through_ball, pass.technique.name = 'Through Ball', false) as is_through_ball,
    coalesce(pass.aerial_won, strike.aerial_won, clearance.aerial_won, miscontrol.aerial_won, false)
        as is_aerial_won,
    strike.statsbomb_xg,
    play_pattern.id = 6 as is_counter_attack,
    under_pressure,
    shot,
    substitution.replacement.id as replacement_id,
    substitution.replacement.name as replacement_name,
    tactics
from events
