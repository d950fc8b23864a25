-- Who gets on the end of corners and crossed free kicks.
select
    file_of,
    player_id,
    count(*) as shots,
    count(*) filter (body_part = 'head') as headers,
    count(*) filter (is_goal) as goals,
    sum(xg) as xg
from team_shots
where is_own and situation in ('corner', 'set_piece') and player_id is not null
group by file_of, player_id
order by file_of asc, xg desc, shots desc, player_id asc
