with by_role as (
    select
        team_id,
        player_id,
        role,
        sum(minutes) as minutes
    from match_roles
    group by team_id, player_id, role
),

roles as (
    select
        team_id,
        player_id,
        first(role order by minutes desc, role asc) as role
    from by_role
    group by team_id, player_id
),

places as (
    select
        match_roles.team_id,
        match_roles.player_id,
        sum(match_roles.touches) as touches,
        weighted_avg(match_roles.x, match_roles.touches) as x,
        weighted_avg(match_roles.y, match_roles.touches) as y,
        max(matches.kickoff) as last_kickoff
    from match_roles
    inner join matches on match_roles.match_id = matches.match_id
    group by match_roles.team_id, match_roles.player_id
)

select
    places.*,
    roles.role,
    player_xt.position,
    player_xt.minutes,
    player_xt.xt_p90,
    90 * places.touches / player_xt.minutes as touches_p90
from places
inner join roles on places.team_id = roles.team_id and places.player_id = roles.player_id
inner join player_xt
    on places.team_id = player_xt.team_id and places.player_id = player_xt.player_id
