select
    team_id as file_of,
    to_json(slots)::text as slots,
    threats_p90
from got_circuits
order by team_id asc, threats_p90 desc, length asc, rank asc
