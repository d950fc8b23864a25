select
    tactics.*,
    events.period_id,
    events.time_seconds,
    events.team_id,
    null as slot
from statsbomb_tactics as tactics
inner join statsbomb_events as events using (match_id, event_order)
where events.team_id is not null
