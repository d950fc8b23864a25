with events as (
    select
        match_id,
        team_id,
        player_id,
        period_id * 10000 + time_seconds as moment,
        -- A late card (22), a foul out of play (23) and a protest (24) can come from the bench.
        subtype_id not in (22, 23, 24) as is_in_play,
        case when subtype_id between 20 and 29 then list_has_any(tags, [1701, 1703]) end as is_red
    from wyscout_events
    where player_id is not null and team_id is not null
)

select
    match_id,
    team_id,
    player_id,
    sum(is_in_play::integer) as touches,
    min(if(is_in_play, moment, null)) as first_moment,
    max(if(is_in_play, moment, null)) as last_moment,
    max(if(is_red, moment, null)) as red_card_moment
from events
group by match_id, team_id, player_id
