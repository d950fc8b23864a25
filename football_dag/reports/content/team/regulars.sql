-- The keeper and the ten outfield players with most minutes.
with squad as (
    select
        stints.team_id,
        player_id,
        players.position,
        sum(stints.end_minute - stints.start_minute) as minutes
    from stints
    inner join players using (player_id)
    semi join chosen using (match_id, team_id)
    group by all
),

-- In his main role alone, or a player who changes wings would stand in the middle.
places as (
    select
        team_id,
        match_roles.player_id,
        match_roles.role,
        weighted_avg(match_roles.x, match_roles.touches) as x,
        weighted_avg(match_roles.y, match_roles.touches) as y,
        sum(match_roles.minutes) as role_minutes
    from match_roles
    semi join chosen using (match_id, team_id)
    group by team_id, match_roles.player_id, match_roles.role
    qualify row_number() over (
        partition by team_id, match_roles.player_id order by role_minutes desc, match_roles.role asc
    ) = 1
),

ranked as (
    select
        *,
        coalesce(position = 'GK', false) as is_keeper,
        row_number() over (
            partition by team_id, is_keeper order by minutes desc, player_id asc
        ) as place,
        bool_or(is_keeper) over (partition by team_id) as has_keeper
    from squad
)

select
    team_id as file_of,
    player_id,
    players.player_name as name,
    ranked.position,
    places.x,
    places.y
from ranked
inner join players using (player_id)
left join places using (team_id, player_id)
where ranked.place <= if(ranked.is_keeper, 1, 11 - ranked.has_keeper::integer)
order by team_id asc, ranked.minutes desc, player_id asc
