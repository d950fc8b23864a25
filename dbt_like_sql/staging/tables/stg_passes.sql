select
    match_id,
    unnest(passes, recursive := true)
from plain_matches
