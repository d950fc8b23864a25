select
    match_id,
    team_id,
    shots,
    shots_on_target,
    set_piece_xg,
    100 * possession as possession,
    100 * field_tilt as field_tilt,
    ppda,
    completed_passes,
    corners,
    fouls
from team_match_stats
order by match_id, team_id
