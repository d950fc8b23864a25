select
    team_id as file_of,
    player_id,
    role,
    round(minutes)::integer as minutes,
    touches_p90,
    got_indirect_p90,
    got_indirect_p90_low,
    got_indirect_p90_high,
    got_direct_p90,
    got_direct_p90_low,
    got_direct_p90_high
from got_players
order by team_id, player_id, slot
