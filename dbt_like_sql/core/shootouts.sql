select stg_shootouts.*
from stg_shootouts
semi join fixtures on stg_shootouts.match_id = fixtures.match_id and fixtures.is_played
where stg_shootouts.home_goals != stg_shootouts.away_goals
