select distinct on (player_id) * exclude (file_id)
from people
where player_id > 0
order by player_id, rowid
