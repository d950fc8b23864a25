select distinct
    team_id as file_of,
    player_id
from match_counts
anti join current_players using (team_id, player_id)
where match_counts.appearance is not null
order by all
