select totals.*
from stg_match_totals as totals
semi join usable_matches on totals.match_id = usable_matches.match_id
