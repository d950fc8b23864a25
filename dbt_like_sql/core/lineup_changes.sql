with timed as (
    select
        events.*,
        events.kind in ('start', 'on') as is_entry,
        -- Each unidentified substitute is a different person.
        coalesce(events.player_id, 'unknown ' || events.event_order) as person,
        least(clocks.start_minute + events.time_seconds / 60, clocks.end_minute) as minute
    from stg_lineup_events as events
    inner join clocks
        on
            events.match_id = clocks.match_id
            and events.period_id is not distinct from clocks.period_id
    inner join stg_matches as matches
        on
            events.match_id = matches.match_id
            and events.team_id in (matches.home_team_id, matches.away_team_id)
),

-- A running clock may stop at 90 while play goes on. That is when most of the players go "off",
-- and nobody knows whom a substitute listed after it replaced.
clock_stops as (
    select
        match_id,
        minute
    from timed
    where kind = 'off' and period_id is null
    group by match_id, minute
    having count(*) >= 14
)

select timed.*
from timed
anti join clock_stops
    on timed.match_id = clock_stops.match_id and timed.minute >= clock_stops.minute
qualify timed.is_entry != lag(timed.is_entry, 1, false) over (
    partition by timed.match_id, timed.team_id, timed.person
    order by timed.minute, timed.event_order
)
