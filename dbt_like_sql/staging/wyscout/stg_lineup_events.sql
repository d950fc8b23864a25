-- A moment is period_id * 10000 + time_seconds, so that moments compare across periods.
with last_periods as (
    select
        match_id::bigint as match_id,
        max(period_id) as last_period
    from stg_periods
    group by match_id
),

sheet_cards as (
    select
        match_id,
        team_id,
        unnest(red_cards, recursive := true)  -- noqa: AL03
    from wyscout_team_sheets
),

announced as (
    select
        match_id,
        team_id,
        player_in,
        player_out,
        minute,
        moment as given_moment,
        'off' as kind
    from wyscout_substitutions
    union all by name
    select
        cards.match_id,
        cards.team_id,
        cards.player_id as player_out,
        cards.minute,
        'sent_off' as kind
    from sheet_cards as cards
),

in_periods as (
    select
        announced.*,
        least(
            last_periods.last_period,
            1 + (announced.minute > 45)::integer + (announced.minute > 90)::integer
            + (announced.minute > 105)::integer
        ) as period_id
    from announced
    inner join last_periods on announced.match_id = last_periods.match_id
),

-- A sheet's minute is rounded up, and the first minute of a period stands for the break before it.
estimated as (
    select
        in_periods.*,
        in_periods.minute - [0, 45, 90, 105][in_periods.period_id] as minute_of_period,
        case
            when in_periods.minute is null then null
            when minute_of_period <= 1 and in_periods.period_id > 1 then 0
            else least(greatest(60 * minute_of_period - 30, 1), periods.duration_seconds - 1)
        end + in_periods.period_id * 10000 as sheet_moment
    from in_periods
    left join stg_periods as periods
        on
            in_periods.match_id = periods.match_id::bigint
            and in_periods.period_id = periods.period_id
),

-- The change came after the last touch of the one player, and before the first of the other.
bounded as (
    select
        estimated.*,
        outgoing.red_card_moment,
        outgoing.last_moment + 0.001 as earliest,
        incoming.first_moment,
        -- Play has to restart, and the ball to reach him.
        incoming.first_moment - least(incoming.first_moment % 10000, 10) as latest,
        coalesce(
            estimated.given_moment,
            estimated.sheet_moment,
            incoming.first_moment - least(incoming.first_moment % 10000, 30)
        ) as guess
    from estimated
    left join wyscout_touches as outgoing
        on
            estimated.match_id = outgoing.match_id
            and estimated.team_id = outgoing.team_id
            and estimated.player_out = outgoing.player_id
    left join wyscout_touches as incoming
        on
            estimated.match_id = incoming.match_id
            and estimated.team_id = incoming.team_id
            and estimated.player_in = incoming.player_id
),

timed as (
    select
        *,
        case
            when kind = 'sent_off' then coalesce(red_card_moment + 0.001, greatest(guess, earliest))
            -- Where their touches overlap, one of them is mislabelled.
            when earliest > first_moment then guess
            else greatest(least(guess, latest), earliest)
        end as moment
    from bounded
),

changes as (
    select
        match_id,
        team_id,
        nullif(unnest(starters), 0) as player_id,
        'start' as kind,
        10000 as moment
    from wyscout_team_sheets
    union all by name
    select
        match_id,
        team_id,
        player_out as player_id,
        kind,
        moment
    from timed
    union all by name
    select
        match_id,
        team_id,
        player_in as player_id,
        player_out as replaced_player_id,
        'on' as kind,
        moment
    from timed
    where kind = 'off'
    union all by name
    -- A red card that the sheet lacks is believed only if the player is seen no more.
    select
        match_id,
        team_id,
        player_id,
        'sent_off' as kind,
        red_card_moment + 0.001 as moment
    from wyscout_touches
    where red_card_moment >= coalesce(last_moment, 0)
)

select
    match_id,
    row_number() over (
        partition by match_id
        order by moment, list_position(['start', 'on', 'off', 'sent_off'], kind), team_id, player_id
    ) as event_order,
    floor(moment / 10000) as period_id,
    moment % 10000 as time_seconds,
    team_id,
    player_id,
    kind,
    replaced_player_id,
    null as position,
    null as role,
    null as passes_attempted
from changes
where moment is not null
