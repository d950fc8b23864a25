select distinct on (player_id)
    player_id,
    player_name as full_name,
    nullif(player_nickname, '') as nickname,
    try_cast(birth_date as date) as birth_date
from lineups
where player_id is not null
order by player_id asc, match_id desc, rowid asc
