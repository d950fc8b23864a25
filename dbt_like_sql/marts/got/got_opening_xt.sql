select
    actions.match_id,
    actions.player_id,
    -- Summed as decimals, so that the order of the rows cannot change the total.
    sum(action_xt.xt::decimal(18, 12)) as xt
from actions
inner join action_xt
    on actions.match_id = action_xt.match_id and actions.action_id = action_xt.action_id
inner join got_formations
    on actions.match_id = got_formations.match_id and actions.team_id = got_formations.team_id
where
    got_formations.is_main_cluster
    and actions.minute <= got_formations.first_change_minute
    and actions.player_id is not null
group by actions.match_id, actions.player_id
