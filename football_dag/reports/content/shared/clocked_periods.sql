-- Only on-ball actions carry a period and seconds. Elsewhere `periods` cuts a running clock of
-- whole minutes at 45, and the report must not pass that off as the source's word.
select
    periods.*,
    periods.match_id in (select distinct actions.match_id from actions)
    and periods.match_id not in (
        select shots.match_id from shots
        where shots.action_id is null
    ) as is_timed,
    [0, 45, 90, 105][periods.period_id] as first_minute,
    [45, 90, 105, 120][periods.period_id] as last_minute
from periods
