with places as (
    select
        match_id,
        team_id,
        unnest(shapes, recursive := true)  -- noqa: AL03
    from wyscout_team_sheets
),

-- A code such as rcb3 is a side, a position, and sometimes the number of players in the line.
coded as (
    select
        *,
        rtrim(lower(position), '35') as code
    from places
)

select distinct on (match_id, team_id, moment, player_id)
    match_id,
    moment as event_order,
    floor(moment / 10000) as period_id,
    moment % 10000 as time_seconds,
    team_id,
    replace(shape, '-', '') as formation,
    player_id,
    case code
        when 'gk' then 'Goalkeeper'
        when 'cb' then 'Center Back'
        when 'dmf' then 'Center Defensive Midfield'
        when 'amf' then 'Center Attacking Midfield'
        when 'ss' then 'Secondary Striker'
        when 'cf' then 'Center Forward'
        else
            case code[1] when 'l' then 'Left ' when 'r' then 'Right ' end
            || case code[2:]
                when 'b' then 'Back'
                when 'wb' then 'Wing Back'
                when 'cb' then 'Center Back'
                when 'dmf' then 'Defensive Midfield'
                when 'cmf' then 'Center Midfield'
                when 'amf' then 'Attacking Midfield'
                when 'w' then 'Wing'
                when 'wf' then 'Wing'
            end
    end as role,
    null as slot
from coded
order by match_id, team_id, moment, player_id, shape
