with by_role as (
    select
        team_id,
        player_id,
        role,
        sum(minutes) as minutes
    from match_roles
    group by team_id, player_id, role
),

histories as (
    select
        team_id,
        player_id,
        list(role order by minutes desc, role asc) as roles,
        list(minutes order by minutes desc, role asc) as role_minutes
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
),

shapes as (
    select
        team_id,
        formation
    from got_formations
    group by team_id, formation
    qualify row_number() over (partition by team_id order by count(*) desc, formation asc) = 1
)

select
    places.*,
    histories.roles[1] as role,
    histories.roles,
    histories.role_minutes,
    shapes.formation as team_formation,
    player_xt.position,
    player_xt.minutes,
    player_xt.xt_p90,
    90 * places.touches / player_xt.minutes as touches_p90
from places
inner join histories
    on places.team_id = histories.team_id and places.player_id = histories.player_id
inner join player_xt
    on places.team_id = player_xt.team_id and places.player_id = player_xt.player_id
left join shapes on places.team_id = shapes.team_id
