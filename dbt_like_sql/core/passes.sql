select listed.*
from stg_passes as listed
semi join periods on listed.match_id = periods.match_id
semi join players as passer on listed.passer_id = passer.player_id
semi join players as receiver on listed.receiver_id = receiver.player_id
where listed.passes > 0 and listed.passer_id != listed.receiver_id
union all
select
    actions.match_id,
    actions.team_id,
    actions.player_id as passer_id,
    actions.receiver_id,
    count(*) as passes
from actions
anti join stg_passes on actions.match_id = stg_passes.match_id
where actions.player_id is not null and actions.receiver_id is not null
group by actions.match_id, actions.team_id, actions.player_id, actions.receiver_id
