select listed_matches.*
from listed_matches
anti join match_exclusions on listed_matches.match_id = match_exclusions.match_id
