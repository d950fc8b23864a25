-- Each player's match. `on_clock` is when a substitute came on by the match clock, with 90+3 as 90.
with whole as (
    select
        match_id,
        team_id,
        player_id,
        bool_or(is_starter) as is_starter,
        min(start_minute) as start_minute,
        max(end_minute) as end_minute,
        arg_min(replaced_player_id, stints.start_minute) as replaced_player_id,
        arg_max(end_reason, stints.end_minute) as end_reason
    from stints
    where player_id is not null
    group by match_id, team_id, player_id
)

select
    whole.*,
    least(
        periods.first_minute + greatest(1, ceil(whole.start_minute - periods.start_minute - 1e-6)),
        if(periods.is_timed, periods.last_minute, null)
    ) as on_clock
from whole
left join clocked_periods as periods
    on
        whole.match_id = periods.match_id
        and not whole.is_starter
        and whole.start_minute >= periods.start_minute
        and whole.start_minute < periods.end_minute
