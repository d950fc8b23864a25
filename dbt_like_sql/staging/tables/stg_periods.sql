with actions as (
    select
        match_id,
        list_max(list_transform(appearances, lambda spell: spell['minute_off']))
        >= 90 as is_full_length,
        unnest(actions, recursive := true)  -- noqa: AL03
    from plain_matches
)

-- A club's own coding may be sparse, so a period's last action does not always mark its end.
select
    match_id,
    period_id,
    greatest(
        max(time_seconds), if(is_full_length, if(period_id <= 2, 45, 15) * 60, 0)
    ) as duration_seconds
from actions
where period_id < 5
group by match_id, period_id, is_full_length
