select
    match_id,
    team_id,
    player_id,
    arg_min(position, start_minute) as position,
    arg_min(role, start_minute) as role,
    bool_or(is_starter) as is_starter,
    bool_or(end_reason = 'sent_off') as is_sent_off,
    min(start_minute) as start_minute,
    max(end_minute) as end_minute,
    sum(end_minute - start_minute) as minutes,
    sum(end_minute - start_minute) filter (position is distinct from 'GK') as outfield_minutes,
    sum(passes_attempted) as passes_attempted
from stints
where player_id is not null
group by match_id, team_id, player_id
