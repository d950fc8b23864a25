select distinct on (match_id) * exclude (file_id)
from listing
where match_id is not null
order by match_id, rowid
