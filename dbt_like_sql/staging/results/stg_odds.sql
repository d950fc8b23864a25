select
    match_id,
    unnest(odds)  -- noqa: AL03
from listed_results
where odds is not null
