select
    match_id,
    team_id,
    count(*) filter (outcome_name = 'Goal') as goals
from events
where period_id = 5 and type_name = 'Shot' and team_id is not null
group by match_id, team_id
