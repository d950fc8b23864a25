select
    match_id,
    file_order as event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    if(kind = 'aerial', 'aerial', 'ground') as kind,
    is_won
from wyscout_duels
