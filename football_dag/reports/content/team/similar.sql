select
    team_id as file_of,
    player_id,
    similar_league,
    similar_season,
    similar_team_id,
    similar_team_name,
    similar_player_id,
    similar_player_name
from similar_players
where rank <= 6
order by file_of, player_id, rank
