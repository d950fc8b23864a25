-- A leaderboard has no use for the many pairs who seldom played together.
select
    team_id,
    player_a_id,
    player_b_id,
    round(shared_minutes)::integer as shared_minutes,
    round(jxt, 2) as jxt,
    jxt_p90
from jxt_pairs
qualify shared_minutes >= max(shared_minutes) over () / 10
order by jxt_p90 desc, team_id asc, player_a_id asc, player_b_id asc
