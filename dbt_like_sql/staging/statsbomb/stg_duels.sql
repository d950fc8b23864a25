-- Whoever wins a header has no duel event, only a mark on what he did with the ball.
select
    match_id,
    event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    if(is_aerial_won or subtype_name = 'Aerial Lost', 'aerial', 'ground') as kind,
    case type_name
        when 'Duel' then subtype_name = 'Tackle'
        when 'Dribble' then outcome_name = 'Complete'
        else is_aerial_won
    end as is_won
from statsbomb_events
where is_aerial_won or type_name in ('Duel', 'Dribble', 'Dribbled Past', 'Dispossessed')
