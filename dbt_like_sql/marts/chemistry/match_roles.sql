-- Set pieces are left out: they put centre-backs in the box and playmakers by the corner flag.
with touched as (
    select
        match_id,
        team_id,
        player_id,
        count(*) as touches,
        avg(start_x) as x,
        avg(start_y) as y,
        avg(abs(start_y - 34)) as width
    from actions
    where type_name in ('pass', 'cross', 'take_on', 'shot', 'tackle', 'interception', 'clearance')
    group by match_id, team_id, player_id
),

placed as (
    select
        played.match_id,
        played.team_id,
        played.player_id,
        played.position,
        played.minutes,
        played.outfield_minutes,
        lower(played.role) as listed,
        touched.touches,
        touched.x,
        touched.y,
        touched.width,
        touched.x - sum(touched.x * played.outfield_minutes) over team
        / sum(played.outfield_minutes) over team as depth,
        if(touched.y > 34, 'left', 'right') as side
    from stint_totals as played
    inner join touched
        on
            played.match_id = touched.match_id
            and played.team_id = touched.team_id
            and played.player_id = touched.player_id
    where touched.x is not null
    window team as (partition by played.match_id, played.team_id)
),

-- Providers draw the pitch differently, so widths are measured against the league's usual one.
scaled as (
    select
        *,
        18.4 * sum(outfield_minutes) over () / sum(width * outfield_minutes) over () as stretch,
        width * stretch as wide,
        abs(y - 34) * stretch as aside,
        case
            when position is not null then position
            when depth < -26 then 'GK'
            when depth < -8 then 'DF'
            when depth < 15 then 'MF'
            else 'FW'
        end as line
    from placed
)

select
    *,
    case
        when line = 'GK' then 'goalkeeper'
        when line = 'DF' and wide + 0.4 * depth < 17.5 then 'centre_back'
        when line = 'DF' or wide >= 22 and depth < 3 then side || '_back'
        when line = 'FW' and (wide >= 20 or wide + aside >= 28.5) then side || '_wing'
        when line = 'FW' then 'striker'
        when depth >= 4 and (wide >= 20.5 or wide + aside >= 31) then side || '_wing'
        when depth >= 7 then 'attacking_midfield'
        when depth >= -2 then 'central_midfield'
        else 'defensive_midfield'
    end as inferred_role,
    case
        when listed like '%center back' then 'centre_back'
        when listed like 'left%back' or listed like 'right%back'
            then split_part(listed, ' ', 1) || '_back'
        when listed in ('left wing', 'left midfield') then 'left_wing'
        when listed in ('right wing', 'right midfield') then 'right_wing'
        when listed like '%defensive midfield' then 'defensive_midfield'
        when listed like '%center midfield' then 'central_midfield'
        when listed like '%attacking midfield' then 'attacking_midfield'
        when listed like '%center forward' then 'striker'
        else inferred_role
    end as role
from scaled
