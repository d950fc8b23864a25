select distinct on (match_id, event_id)
    match_id,
    event_id,
    case
        when 'from_corner' in qualifiers then 'corner'
        when 'from_set_piece' in qualifiers then 'set_piece'
        else 'open_play'
    end as situation
from feed_events
where kind = 'shot' and list_has_any(qualifiers, ['from_corner', 'from_set_piece', 'open_play'])
order by match_id, event_id, event_order
