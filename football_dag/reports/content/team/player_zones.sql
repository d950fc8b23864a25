-- The zones of team_threat_zones: the moves that raised the threat, by where they began.
select
    actions.team_id as file_of,
    actions.player_id,
    least(floor(actions.start_x / 17.5), 5)::integer as x_bin,
    least(floor(actions.start_y / 13.6), 4)::integer as y_bin,
    round(sum(action_xt.xt), 3) as xt
from action_xt
inner join actions using (match_id, action_id)
where action_xt.xt > 0 and actions.player_id is not null
group by all
order by all
