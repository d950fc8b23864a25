-- Every shot twice: for the team that took it, and for the one that faced it.
select
    chosen.team_id as file_of,
    shots.team_id = chosen.team_id as is_own,
    shots.*,
    shots.situation in ('corner', 'set_piece', 'free_kick') as is_set_piece,
    shot_xg.xg,
    shot_xg.capped_xg
from chosen
inner join shots using (match_id)
left join shot_xg using (match_id, shot_id)
