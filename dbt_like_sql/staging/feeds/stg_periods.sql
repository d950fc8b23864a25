select
    match_id,
    unnest(periods, recursive := true)
from feed_matches
