-- Before fidelity version 2, a position is the number of a square yard, counted from 1. Shots moved
-- to version 2 first. A list may leave the version out, so the positions must be whole numbers too.
select
    events.match_id,
    events.type_name = 'Shot' as is_shot
from events
anti join listing
    on
        events.match_id = listing.match_id
        and if(events.type_name = 'Shot', listing.shot_fidelity, listing.xy_fidelity) = '2'
where events.type_name in ('Shot', 'Pass')
group by all
having bool_and(events.start_x % 1 = 0 and events.start_y % 1 = 0)
