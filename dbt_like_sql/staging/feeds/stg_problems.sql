select
    match_id,
    unnest(problems, recursive := true)
from feed_matches
