-- A card is under a foul or under bad behaviour.
select
    match_id,
    event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    case outcome_name
        when 'Yellow Card' then 'yellow'
        when 'Second Yellow' then 'second_yellow'
        else 'red'
    end as card
from statsbomb_events
where outcome_name in ('Yellow Card', 'Second Yellow', 'Red Card')
