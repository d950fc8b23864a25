select stg_shootouts.*
from stg_shootouts
semi join stg_matches on stg_shootouts.match_id = stg_matches.match_id
where stg_shootouts.home_goals != stg_shootouts.away_goals
