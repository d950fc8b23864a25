select
    team_id as file_of,
    x_bin,
    y_bin,
    created_xt_p90 as created,
    conceded_xt_p90 as conceded,
    league_xt_p90 as league
from team_threat_zones
order by all
