select
    team_id,
    rank,
    matches as played,
    wins as won,
    draws as drawn,
    losses as lost,
    goals_for,
    goals_against,
    points
from standings
order by rank, team_name
