select
    team_id,
    player_a_id,
    player_b_id,
    count(*) as matches,
    sum(shared_minutes) as shared_minutes,
    sum(links) as links,
    sum(jxt) as jxt,
    90 * sum(jxt) / sum(shared_minutes) as jxt_p90
from jxt_matches
group by team_id, player_a_id, player_b_id
