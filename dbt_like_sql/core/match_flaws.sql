with spots as (
    select
        match_id,
        count(x) filter (where is_penalty is not true) as shots,
        avg(y) filter (where is_penalty is not true) - 34 as off_centre,
        105 - max(x) filter (where is_penalty is not true) as nearest,
        median(x) filter (where is_penalty is not true) as usual_x,
        min(sqrt((x - 94) ** 2 + (y - 34) ** 2)) filter (where is_penalty) as off_the_spot
    from stg_shot_spots
    group by match_id
),

-- In 4,400 real matches the nearest shot was within 15 m of the goal line, and the shots' mean
-- was within 36 / sqrt(shots) m of the middle. One misplaced penalty proves nothing by itself.
scales as (
    select
        match_id,
        case
            when shots >= 8 and usual_x < 52.5 then 'most shots are from the own half'
            when shots >= 8 and nearest > 19
                then format('no shot is within {:.0f} m of the goal line', floor(nearest))
            when shots >= 8 and abs(off_centre) > greatest(5, 45 / sqrt(shots))
                then format('its shots lie {:.0f} m off centre on average', abs(off_centre))
            when
                off_the_spot > 7 and shots >= 3
                and (abs(off_centre) > 6 or nearest > 15 or usual_x > 100)
                then format('a penalty is {:.0f} m from the spot', off_the_spot)
        end as sign
    from spots
),

halves as (
    select
        match_id,
        max(duration_seconds) / 60 as longest,
        max(duration_seconds) filter (where period_id = 1) / 60 as first_half,
        max(duration_seconds) filter (where period_id = 2) / 60 as second_half
    from stg_periods
    group by match_id
),

fielded as (
    select distinct
        events.match_id,
        events.team_id,
        events.player_id,
        if(
            strftime(matches.kickoff, '%m-%d %H:%M') != '07-01 00:00',
            matches.kickoff::date::text,
            events.match_id
        ) as match_day
    from stg_lineup_events as events
    inner join listed_matches as matches on events.match_id = matches.match_id
    where events.kind in ('start', 'on') and matches.status = 'played'
),

-- Midnight on 1 July stands for a date that is not known.
doubles as (
    select
        own.match_id,
        min(own.player_id) as player_id
    from fielded as own
    inner join fielded as other using (player_id, match_day)
    where own.team_id != other.team_id
    group by own.match_id
)

select
    match_id,
    'its positions are on another scale than the provider''s: ' || sign as reason
from scales
where sign is not null
union all
select
    match_id,
    format('a period lasts {:.0f} minutes: its clock does not start from 0', longest) as reason
from halves
where longest > 85
union all
select
    match_id,
    format('its first half lasts {:.0f} minutes: its clock restarts, or it is cut', first_half)
        as reason
from halves
where first_half < 30 and second_half >= 40
union all
select
    match_id,
    format('player id {} plays for two teams on one day, and so stands for two people', player_id)
        as reason
from doubles
