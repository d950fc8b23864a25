-- An own goal is written twice; "against" is the one that names the player.
select
    match_id,
    event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    type_name = 'Own Goal Against' as is_own_goal
from statsbomb_events
where type_name = 'Own Goal Against' or (type_name = 'Shot' and outcome_name = 'Goal')
