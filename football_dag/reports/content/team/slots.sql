select
    team_id as file_of,
    slot as node,
    player_id as usual_id,
    null as position,
    role,
    x,
    y,
    got_indirect,
    columns('^got_(in)?direct_p90')
from got_slots
order by team_id, slot
