-- The zones of team_threat_zones, by where the moves began.
-- `gained` leaves out those that lost threat.
select
    match_id,
    actions.team_id,
    actions.player_id,
    least(greatest(floor(actions.start_x / 17.5), 0), 5)::integer as x_bin,
    least(greatest(floor(actions.start_y / 13.6), 0), 4)::integer as y_bin,
    sum(action_xt.xt) as xt,
    sum(greatest(action_xt.xt, 0)) as gained
from action_xt
inner join actions using (match_id, action_id)
group by all
