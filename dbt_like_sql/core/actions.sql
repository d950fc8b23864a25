-- A window with no order of its own runs over its rows as they were sorted, at half the cost.
with recorded as materialized (
    select
        *,
        result_name = 'success' and (
            type_name in ('pass', 'cross', 'throw_in', 'goalkick')
            or type_name like 'freekick%'
            or type_name like 'corner%'
        ) as is_completed_pass
    from stg_actions
),

coverage as (
    select
        match_id,
        count(*) filter (type_name = 'dribble' and not is_acceleration) = 0 as lacks_carries,
        count(receiver_id) = 0 as lacks_receivers
    from recorded
    group by match_id
),

inferred_receivers as (
    select
        match_id,
        event_order,
        case when lead(team_id) over play = team_id then lead(player_id) over play end as player_id
    from recorded
    where
        match_id in (
            select coverage.match_id from coverage
            where coverage.lacks_receivers
        )
    window play as (partition by match_id, period_id order by event_order)
),

received as not materialized (
    select
        recorded.* replace (
            case
                when recorded.is_completed_pass
                    then nullif(coalesce(recorded.receiver_id, next.player_id), recorded.player_id)
            end as receiver_id
        )
    from recorded
    left join inferred_receivers as next using (match_id, event_order)
),

-- Who has the ball after each action, and who could have run with it up to each.
handovers as (
    select
        match_id,
        period_id,
        event_order,
        time_seconds,
        team_id,
        start_x,
        start_y,
        end_x,
        end_y,
        case
            when is_completed_pass then receiver_id
            when result_name = 'success' and type_name not like 'shot%' then player_id
        end as holder_id,
        case
            when
                type_name in (
                    'pass', 'cross', 'shot', 'take_on', 'dribble', 'clearance', 'bad_touch'
                )
                and bodypart_name like 'foot%'
                then player_id
        end as runner_id
    from received
    where
        match_id in (
            select coverage.match_id from coverage
            where coverage.lacks_carries
        )
    order by match_id, period_id, event_order
),

gaps as (
    select
        match_id,
        period_id,
        event_order,
        team_id,
        holder_id as player_id,
        time_seconds,
        end_x as from_x,
        end_y as from_y,
        lead(time_seconds) over () - time_seconds as seconds,
        lead(start_x) over () as to_x,
        lead(start_y) over () as to_y
    from handovers
    qualify
        lead(runner_id) over () = holder_id
        and lead(period_id) over () = period_id
        and lead(match_id) over () = match_id
),

-- SPADL's rule: the ball moved 3 to 60 metres within 10 seconds.
carries as (
    select
        match_id,
        period_id,
        event_order,
        time_seconds + seconds / 2 as time_seconds,
        team_id,
        player_id,
        'dribble' as type_name,
        'success' as result_name,
        'foot' as bodypart_name,
        from_x as start_x,
        from_y as start_y,
        to_x as end_x,
        to_y as end_y,
        true as is_inferred
    from gaps
    where
        seconds between 0 and 10 and (to_x - from_x) ** 2 + (to_y - from_y) ** 2 between 9 and 3600
),

together as (
    select
        * exclude (is_completed_pass, is_acceleration),
        false as is_inferred
    from received
    union all by name
    select * from carries
),

in_order as (
    select * from together
    order by match_id, period_id, event_order, is_inferred
),

counted as (
    select
        *,
        row_number() over () as place,
        match_id != lag(match_id, 1, '') over () as opens_match
    from in_order
),

numbered as (
    select
        *,
        max(if(opens_match, place, 0)) over so_far as first_place
    from counted
    window so_far as (rows between unbounded preceding and current row)  -- noqa: PRS
),

stamped as (
    select
        *,
        place - first_place as action_id,
        (4 * first_place + period_id) * 100_000_000_000 + (1e6 * least(time_seconds, 99999))::bigint
            as microsecond
    from numbered
),

-- The order of play is right where a provider's times run backwards.
timed as (
    select * replace (arg_max(time_seconds, microsecond) over so_far as time_seconds)
    from stamped
    window so_far as (rows between unbounded preceding and current row)  -- noqa: PRS
)

select
    timed.* replace (actor.player_id as player_id, receiver.player_id as receiver_id),
    least(periods.start_minute + timed.time_seconds / 60, periods.end_minute) as minute
from timed
inner join periods using (match_id, period_id)
left join players as actor on timed.player_id = actor.player_id
left join players as receiver on timed.receiver_id = receiver.player_id
