with listed as (
    select
        cards.match_id,
        cards.event_order,
        cards.period_id,
        case when cards.period_id is not null then cards.time_seconds end as time_seconds,
        least(clocks.start_minute + cards.time_seconds / 60, clocks.end_minute) as minute,
        cards.team_id,
        cards.player_id,
        cards.card
    from stg_cards as cards
    inner join clocks
        on
            cards.match_id = clocks.match_id
            and cards.period_id is not distinct from clocks.period_id
),

-- Some providers write a second yellow as a plain one, or follow it with a red.
named as (
    select
        * replace (
            if(
                card = 'yellow' and player_id is not null and count(*) over so_far > 1,
                'second_yellow',
                card
            ) as card
        )
    from listed
    window so_far as (partition by match_id, team_id, player_id order by minute, event_order)
    qualify player_id is null or count(*) over so_far <= 2
),

-- A team sheet may have a sending-off that the events lack.
shown as (
    select * from named
    union all by name
    select
        stints.match_id,
        stints.end_minute as minute,
        stints.team_id,
        stints.player_id,
        'red' as card
    from stints
    anti join named
        on
            stints.match_id = named.match_id
            and stints.player_id is not distinct from named.player_id
            and named.card != 'yellow'
    where stints.end_reason = 'sent_off'
)

select
    shown.match_id,
    row_number() over (
        partition by shown.match_id order by shown.minute, shown.event_order, shown.player_id
    ) as card_id,
    coalesce(shown.period_id, periods.period_id, 1) as period_id,
    coalesce(shown.time_seconds, 60 * (shown.minute - periods.start_minute), 0) as time_seconds,
    shown.minute,
    shown.team_id,
    shown.player_id,
    stg_players.player_name,
    shown.card
from shown
left join periods
    on
        shown.match_id = periods.match_id
        and shown.minute > periods.start_minute
        and shown.minute <= periods.end_minute
left join stg_players on shown.player_id = stg_players.player_id
