create table theirs as
select
    game_id::text as match_id,
    period_id,
    round(time_seconds * 1000) as millisecond,
    team_id::text as team_id,
    coalesce(player_id::bigint, 0)::text as player_id,
    type_name,
    result_name,
    bodypart_name,
    start_x,
    start_y,
    end_x,
    end_y,
    original_event_id is null as is_inferred,
    action_id
from peer_actions;

create table ours as
select
    * replace (coalesce(player_id, '0') as player_id),
    round(time_seconds * 1000) as millisecond
from our_actions;

-- Two actions are the same event if one player made both at one time. Of several, like pairs with
-- like first.
create macro numbered(actions) as table
select
    *,
    if(type_name in ('interception', 'dribble'), type_name, '') as family,
    row_number() over (
        partition by match_id, period_id, millisecond, team_id, player_id, family order by action_id
    ) as turn
from query_table(actions);

create table pairs as
select
    ours as o,
    theirs as t
from numbered(ours) as ours
full join numbered(theirs) as theirs
    using (match_id, period_id, millisecond, team_id, player_id, family, turn);

create view totals as
select
    count(o.type_name) as ours,
    count(t.type_name) as theirs,
    count(*) as either,
    round(100 * count_if(o.type_name = t.type_name and o.result_name = t.result_name) / count(*), 2)
        as same_type_and_result,
    round(median(sqrt((o.start_x - t.start_x) ** 2 + (o.start_y - t.start_y) ** 2)), 2)
        as median_metres_apart,
    round(quantile_cont(sqrt((o.start_x - t.start_x) ** 2 + (o.start_y - t.start_y) ** 2), 0.99), 2)
        as p99_metres_apart
from pairs;

create view differences as
with labelled as (
    select
        case
            when t.period_id = 5 then 'only theirs: shoot-out'
            when t.type_name is null then 'only ours: ' || if(o.is_inferred, 'inferred ', '') || o.type_name
            when o.type_name is null then 'only theirs: ' || if(t.is_inferred, 'inferred ', '') || t.type_name
            when o.type_name != t.type_name then format('type: our {}, their {}', o.type_name, t.type_name)
            when o.result_name != t.result_name
                then format('result of {}: our {}, their {}', o.type_name, o.result_name, t.result_name)
            when o.end_x is null then 'no end: ' || o.type_name
            when (o.start_x - t.start_x) ** 2 + (o.start_y - t.start_y) ** 2 > 5 ** 2
                then 'starts over 5 m apart: ' || o.type_name
            when (o.end_x - t.end_x) ** 2 + (o.end_y - t.end_y) ** 2 > 5 ** 2
                then 'ends over 5 m apart: ' || o.type_name
            when o.bodypart_name != t.bodypart_name
                then format('body part of {}: our {}, their {}', o.type_name, o.bodypart_name, t.bodypart_name)
            else 'the same'
        end as difference
    from pairs
)

select
    difference,
    count(*) as actions,
    round(100 * count(*) / sum(count(*)) over (), 2) as share
from labelled
group by difference
order by difference;
