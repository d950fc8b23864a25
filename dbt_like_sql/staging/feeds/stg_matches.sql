select
    * exclude (players, periods, lineup_events, formations, problems),
    null as home_rank,
    null as away_rank
from feed_matches
