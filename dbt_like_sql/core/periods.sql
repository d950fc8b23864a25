with nominal (period_id, start_seconds, end_seconds) as (
    values (1, 0, 2700), (2, 2700, 5400), (3, 5400, 6300), (4, 6300, 7200)
),

moments as (
    select
        match_id,
        period_id,
        time_seconds,
        kind
    from stg_lineup_events
    union all
    select
        match_id,
        period_id,
        time_seconds,
        'shot' as kind
    from stg_shots
    union all
    select
        match_id,
        period_id,
        time_seconds,
        'goal' as kind
    from stg_goals
    union all
    select
        match_id,
        null as period_id,
        0 as time_seconds,
        'start' as kind
    from stg_match_totals
),

-- A source that does not time its periods: the match runs to the last thing that happened, and to
-- 90 minutes at least unless the source takes everybody off before.
untimed as (
    select
        moments.match_id,
        greatest(max(moments.period_id), 2) as last_period,
        greatest(
            max(coalesce(nominal.start_seconds, 0) + moments.time_seconds),
            if(count(*) filter (where moments.kind = 'off') >= 14, 1, 5400)
        ) as final_seconds
    from moments
    left join nominal on moments.period_id = nominal.period_id
    anti join stg_periods on moments.match_id = stg_periods.match_id
    group by moments.match_id
),

durations as (
    select * from stg_periods
    union all
    select
        untimed.match_id,
        nominal.period_id,
        if(
            nominal.period_id = untimed.last_period,
            untimed.final_seconds,
            least(nominal.end_seconds, untimed.final_seconds)
        ) - nominal.start_seconds as duration_seconds
    from untimed
    inner join nominal on untimed.last_period >= nominal.period_id
),

ends as (
    select
        durations.match_id,
        durations.period_id,
        sum(durations.duration_seconds) over (
            partition by durations.match_id order by durations.period_id
        ) / 60 as end_minute
    from durations
    semi join usable_matches on durations.match_id = usable_matches.match_id
    where durations.duration_seconds > 0
)

select
    match_id,
    period_id,
    lag(end_minute, 1, 0) over (partition by match_id order by period_id) as start_minute,
    end_minute
from ends
