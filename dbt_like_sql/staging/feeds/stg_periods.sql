select
    match_id,
    unnest(periods, recursive := true)  -- noqa: AL03
from feed_matches
