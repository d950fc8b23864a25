select
    match_id,
    event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    if('aerial' in qualifiers, 'aerial', 'ground') as kind,
    -- A tackle wins its duel even if the ball then runs to an opponent.
    feed_events.kind = 'tackle' or result in ('won', 'complete') as is_won
from feed_events
where
    feed_events.kind in ('duel', 'tackle', 'take_on')
    and result != 'neutral'
    and ('aerial' in qualifiers or 'loose_ball' not in qualifiers)
