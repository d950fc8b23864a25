select
    match_id,
    event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    result = 'own_goal' as is_own_goal
from feed_events
where result in ('goal', 'own_goal')
