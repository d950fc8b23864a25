select
    match_id,
    'excluded' as severity,
    'it is listed, but no appearances came for it' as reason
from plain_matches
where home_goals is not null and len(appearances) = 0
