select
    team_id as file_of,
    slot as node,
    player_id,
    player_name as name,
    null as position,
    role,
    x,
    y,
    got_indirect,
    got_indirect_p90,
    got_indirect_p90_low,
    got_indirect_p90_high,
    got_direct_p90,
    got_direct_p90_low,
    got_direct_p90_high
from got_slots
order by team_id, slot
