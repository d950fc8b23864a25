select
    team_id as file_of,
    player_id
from player_stats
anti join current_players using (team_id, player_id)
order by all
