-- Before fidelity version 2, a position is the number of a square yard, counted from 1. Shots moved
-- to version 2 first. A list may leave the version out, so the positions must be whole numbers too.
create or replace temp table cells as
select
    match_id,
    type_name = 'Shot' as is_shot
from events
anti join listing
    on
        events.match_id = listing.match_id
        and if(events.type_name = 'Shot', listing.shot_fidelity, listing.xy_fidelity) = '2'
where type_name in ('Shot', 'Pass')
group by all
having bool_and(start_x = floor(start_x) and start_y = floor(start_y));

create or replace temp macro centre(position, is_cell) as
if(is_cell and position = floor(position), position - 0.5, position);
