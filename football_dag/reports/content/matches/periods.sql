select * from clocked_periods
order by match_id, period_id
