select
    file_of,
    match_id,
    is_own::integer as is_own,
    player_id,
    round(minute, 2) as minute,
    round(x, 1) as x,
    round(y, 1) as y,
    is_set_piece::integer as is_set_piece,
    is_goal::integer as is_goal,
    round(capped_xg, 3) as capped_xg,
    round(xg, 3) as xg
from team_shots
order by file_of, match_id, team_shots.minute, shot_id
