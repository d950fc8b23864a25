select stg_matches.*
from stg_matches
anti join match_exclusions on stg_matches.match_id = match_exclusions.match_id
