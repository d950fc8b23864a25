select
    match_id,
    event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    case
        when 'second_yellow' in qualifiers then 'second_yellow'
        when 'red' in qualifiers then 'red'
        else 'yellow'
    end as card
from feed_events
where kind = 'card'
