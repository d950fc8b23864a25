-- The six moves that added most threat.
with best as (
    select
        match_id,
        unnest(max_by({ 'action_id': action_id, 'xt': xt }, xt, 6), recursive := true)
    from action_xt
    group by match_id
)

select
    match_id,
    actions.period_id,
    actions.minute,
    actions.team_id,
    actions.player_id,
    actions.receiver_id as other_id,
    if(actions.type_name = 'dribble', 'carry', actions.type_name) as kind,
    best.xt
from best
inner join actions using (match_id, action_id)
order by match_id, actions.minute, best.xt, kind, actions.player_id
