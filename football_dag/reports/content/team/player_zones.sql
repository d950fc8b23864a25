select
    team_id as file_of,
    player_id,
    x_bin,
    y_bin,
    round(sum(gained), 3) as xt
from moves
where gained > 0 and player_id is not null
group by all
order by all
