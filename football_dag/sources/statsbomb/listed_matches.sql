select distinct on (match_id) * exclude (file_id, xy_fidelity, shot_fidelity)
from listing
where match_id is not null
order by match_id, rowid
