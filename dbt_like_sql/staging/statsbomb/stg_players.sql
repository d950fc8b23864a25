-- The events name everyone who played, so a lost line-up file costs only the nicknames.
with named_in_events as (
    select
        player_id,
        player_name
    from statsbomb_tactics
    union all
    select
        replacement_id as player_id,
        replacement_name as player_name
    from statsbomb_events
    where replacement_id is not null
),

took_part as (
    select
        player_id,
        max(player_name) as player_name
    from named_in_events
    where player_id is not null
    group by player_id
)

select
    took_part.player_id,
    coalesce(listed.nickname, listed.full_name, took_part.player_name) as player_name,
    coalesce(listed.full_name, took_part.player_name) as full_name,
    null as position,
    listed.birth_date,
    null as foot
from took_part
left join statsbomb_players as listed on took_part.player_id = listed.player_id
