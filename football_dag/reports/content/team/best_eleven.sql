select
    team_id as file_of,
    player_id,
    player_name as name,
    null as position,
    x,
    y,
    value,
    formation,
    eleven_value - most_used_value as gain
from best_elevens
order by team_id, slot
