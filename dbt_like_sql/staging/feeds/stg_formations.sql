select
    match_id,
    unnest(formations, recursive := true)  -- noqa: AL03
from feed_matches
