select
    match_id,
    unnest(passes, recursive := true)  -- noqa: AL03
from plain_matches
