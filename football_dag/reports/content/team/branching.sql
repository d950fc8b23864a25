select
    team_id as file_of,
    from_slot as source,
    to_slot as target,
    weight,
    events_p90
from hawkes_branching
order by all
