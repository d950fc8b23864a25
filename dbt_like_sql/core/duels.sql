select
    duels.* replace (players.player_id as player_id),
    row_number() over (partition by duels.match_id order by duels.event_order) as duel_id
from stg_duels as duels
semi join periods on duels.match_id = periods.match_id and duels.period_id = periods.period_id
left join players on duels.player_id = players.player_id
