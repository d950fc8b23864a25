select
    match_id,
    start_x as x,
    start_y as y,
    'penalty' in qualifiers as is_penalty
from feed_events
where kind = 'shot' and result is distinct from 'own_goal'
