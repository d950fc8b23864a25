select
    match_id,
    shots.team_id,
    shots.player_id,
    round(shots.minute, 2) as minute,
    round(shots.x, 1) as x,
    round(shots.y, 1) as y,
    shots.is_goal::integer as is_goal,
    shot_xg.capped_xg,
    shot_xg.xg
from shots
left join shot_xg using (match_id, shot_id)
order by match_id, shots.minute, shot_id
