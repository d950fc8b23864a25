select * from statsbomb_file_problems
union all
select
    match_id::text as match_id,
    'note' as severity,
    count(*) || ' passes with no outcome, as play was stopped, are left out' as reason
from statsbomb_events
where type_name = 'Pass' and outcome_name in ('Unknown', 'Injury Clearance')
group by match_id
