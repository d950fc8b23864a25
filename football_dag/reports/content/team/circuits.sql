select
    team_id as file_of,
    slots,
    threats_p90
from got_circuits
order by team_id asc, threats_p90 desc, length asc, rank asc
