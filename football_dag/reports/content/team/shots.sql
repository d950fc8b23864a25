select
    unnest([matches.home_team_id, matches.away_team_id]) as file_of,
    shots.team_id,
    shots.player_id,
    round(shots.x, 1) as x,
    round(shots.y, 1) as y,
    shots.situation,
    shots.is_goal::integer as is_goal,
    shot_xg.capped_xg,
    shot_xg.xg
from shots
inner join matches using (match_id)
left join shot_xg using (match_id, shot_id)
order by match_id, shots.minute, shot_id, file_of
