with counts as (
    select
        match_id,
        count(*) filter (where player_id is null) as without_player,
        count(*) filter (where start_x is null or start_y is null) as without_position
    from wyscout_events
    group by match_id
)

select * from wyscout_file_problems
union all
select
    match_id::text as match_id,
    'note' as severity,
    without_player || ' events name no player' as reason
from counts
where without_player > 0
union all
select
    match_id::text as match_id,
    'note' as severity,
    without_position || ' events have no position, and are left out' as reason
from counts
where without_position > 0
union all
select
    match_id::text as match_id,
    'warning' as severity,
    'the team sheet has a substitution missing or unnamed, which the events fill in' as reason
from wyscout_substitutions
where is_inferred
group by match_id
