select
    actions.match_id,
    actions.team_id,
    actions.player_id,
    actions.type_name = 'dribble' as is_carry,
    actions.is_inferred,
    actions.start_x,
    actions.start_y,
    action_xt.xt
from actions
inner join action_xt
    on actions.match_id = action_xt.match_id and actions.action_id = action_xt.action_id
