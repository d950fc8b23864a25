select
    match_id,
    team_id,
    player_id,
    stints.player_name as name,
    stints.position,
    match_roles.x,
    match_roles.y
from stints
left join match_roles using (match_id, team_id, player_id)
where stints.is_starter and player_id is not null
order by match_id asc, team_id asc, match_roles.touches desc, player_id asc
