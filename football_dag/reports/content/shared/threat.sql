select
    match_id,
    team_id,
    coalesce(player_id, '') as player_id,
    sum(xt) as xt,
    sum(gained) as gained
from moves
group by all
