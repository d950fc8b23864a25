select
    team_id as file_of,
    match_id,
    sides.is_recent,
    chosen.number is not null as is_chosen
from sides
left join chosen using (match_id, team_id)
order by file_of, sides.number
