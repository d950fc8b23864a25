with together as (
    select
        own.team_id,
        own.player_id,
        other.player_id as teammate_id,
        sum((
            least(own.end_minute, other.end_minute) - greatest(own.start_minute, other.start_minute)
        )::decimal(18, 9)) as shared_minutes
    from stints as own
    inner join stints as other on own.match_id = other.match_id and own.team_id = other.team_id
    where own.start_minute < other.end_minute and other.start_minute < own.end_minute
    group by all
),

-- A player shares all his minutes with himself.
played as (
    select * from together
    where player_id = teammate_id
)

select
    together.*,
    players.player_name as teammate_name,
    own.shared_minutes + other.shared_minutes - 2 * together.shared_minutes as minutes_apart,
    together.shared_minutes / (together.shared_minutes + minutes_apart) as overlap
from together
inner join played as own on together.team_id = own.team_id and together.player_id = own.player_id
inner join played as other
    on together.team_id = other.team_id and together.teammate_id = other.player_id
inner join players on together.teammate_id = players.player_id
where
    together.player_id != together.teammate_id
    and overlap >= getvariable('leviathan_inseparable_overlap')
