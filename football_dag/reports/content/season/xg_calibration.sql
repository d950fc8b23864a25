select
    mean_xg as predicted,
    goal_rate as observed,
    goal_rate_low as low,
    goal_rate_high as high,
    shots as n
from xg_calibration
where model = 'xg'
order by bin
