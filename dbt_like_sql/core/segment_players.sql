select distinct
    segments.match_id,
    segments.segment_id,
    stints.team_id,
    stints.player_id
from segments
inner join stints
    on
        segments.match_id = stints.match_id
        and segments.start_minute >= stints.start_minute
        and segments.end_minute <= stints.end_minute
where stints.player_id is not null
