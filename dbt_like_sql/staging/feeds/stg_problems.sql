select
    match_id,
    unnest(problems, recursive := true)  -- noqa: AL03
from feed_matches
