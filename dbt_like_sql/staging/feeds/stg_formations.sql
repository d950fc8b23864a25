select
    match_id,
    unnest(formations, recursive := true)
from feed_matches
