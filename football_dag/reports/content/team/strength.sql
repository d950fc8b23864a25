select
    team_id as file_of,
    round,
    net as value,
    net_low as low,
    net_high as high
from team_strength
order by file_of, round
