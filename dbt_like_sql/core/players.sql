-- Providers leave soft hyphens, doubled spaces and escaped apostrophes in names.
with listed as (
    select
        * exclude (player_name, full_name),
        nullif(trim(regexp_replace(regexp_replace(regexp_replace(
            nfc_normalize(columns('player_name|full_name')),
            '[\x{ad}\x{200b}\x{200e}\x{200f}\x{feff}]', '', 'g'
        ), '(''|&#0?39;)+', '''', 'g'), '[\s\p{Z}]+', ' ', 'g')), '')  -- noqa: AL03
    from stg_players
),

fielded as (
    select
        events.player_id,
        events.position,
        count(*) as matches
    from stg_lineup_events as events
    semi join periods on events.match_id = periods.match_id
    where events.kind in ('start', 'on')
    group by events.player_id, events.position
)

select distinct on (listed.player_id)
    listed.player_id,
    coalesce(listed.player_name, listed.player_id) as player_name,
    coalesce(listed.position, fielded.position) as position,
    coalesce(listed.full_name, listed.player_name, listed.player_id) as full_name,
    listed.birth_date,
    listed.foot
from listed
inner join fielded on listed.player_id = fielded.player_id
order by listed.player_id asc, fielded.position is null, fielded.matches desc, fielded.position asc
