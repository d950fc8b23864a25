-- The six moves that added most threat.
with best as (
    select
        match_id,
        unnest(max_by({ 'action_id': action_id, 'xt': xt }, xt, 6)) as move
    from action_xt
    group by match_id
)

select
    actions.match_id,
    actions.period_id,
    actions.minute,
    actions.team_id,
    actions.player_id,
    actions.receiver_id as other_id,
    if(actions.type_name = 'dribble', 'carry', actions.type_name) as kind,
    best.move.xt
from best
inner join actions on best.match_id = actions.match_id and best.move.action_id = actions.action_id
order by actions.match_id, actions.minute, best.move.xt, kind, actions.player_id
