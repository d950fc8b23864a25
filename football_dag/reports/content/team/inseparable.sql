select
    team_id as file_of,
    player_id,
    teammate_id,
    shared_minutes,
    minutes_apart,
    overlap
from inseparable_teammates
order by all
