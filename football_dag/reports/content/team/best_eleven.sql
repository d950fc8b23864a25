select
    team_id as file_of,
    player_id,
    player_name as name,
    null as position,
    x,
    y,
    chemistry as value,
    formation,
    eleven_chemistry / nullif(most_used_chemistry, 0) - 1 as gain
from best_elevens
order by team_id, slot
