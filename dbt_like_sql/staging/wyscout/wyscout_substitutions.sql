with listed as (
    select distinct
        match_id,
        team_id,
        nullif(swap.player_in, 0) as player_in,
        nullif(swap.player_out, 0) as player_out,
        swap.minute,
        swap.moment
    from wyscout_team_sheets, unnest(substitutions) as swaps (swap)
),

sheets as (
    select
        sheets.match_id,
        sheets.team_id,
        sheets.starters,
        sheets.bench,
        [card.player_id for card in sheets.red_cards] as sent_off,
        [swap.player_in for swap in sheets.substitutions] as came_on,
        [swap.player_out for swap in sheets.substitutions] as went_off
    from wyscout_team_sheets as sheets
),

players as (
    select
        touches.*,
        coalesce(list_contains(sheets.starters, touches.player_id), false) as is_starter,
        coalesce(list_contains(sheets.bench, touches.player_id), false) as is_on_bench,
        coalesce(list_contains(sheets.came_on, touches.player_id), false) as came_on,
        list_contains(list_concat(sheets.went_off, sheets.sent_off), touches.player_id) as went_off
    from wyscout_touches as touches
    inner join sheets on touches.match_id = sheets.match_id and touches.team_id = sheets.team_id
    where touches.touches > 0
),

-- Seen in play, though the sheet never brings them on.
newcomers as (
    select
        *,
        row_number() over (partition by match_id, team_id order by first_moment, player_id) as turn
    from players
    where not is_starter and not came_on and (is_on_bench or touches > 2)
),

-- They take the sheet's unnamed places first, and then those of players who are seen no more.
places as (
    select
        match_id,
        team_id,
        player_out,
        minute,
        0 as preference,
        minute as since
    from listed
    where player_in is null
    union all
    select
        players.match_id,
        players.team_id,
        players.player_id as player_out,
        null as minute,
        if(players.came_on, 1, 2) as preference,
        players.last_moment as since
    from players
    left join wyscout_players as known on players.player_id = known.player_id
    inner join newcomers
        on players.match_id = newcomers.match_id and players.team_id = newcomers.team_id
    where
        (players.is_starter or players.came_on)
        and not players.went_off
        and players.last_moment < newcomers.first_moment
        -- A keeper can go long without the ball, and one stray event proves little.
        and (players.came_on or (known.role_code != 'GK' and newcomers.touches > 2))
    group by all
),

ranked_places as (
    select
        *,
        row_number() over (partition by match_id, team_id order by preference, since, player_out)
            as turn
    from places
),

completed as (
    select
        match_id,
        team_id,
        player_in,
        player_out,
        minute,
        moment,
        false as is_inferred
    from listed
    where player_in is not null
    union all
    select
        places.match_id,
        places.team_id,
        newcomers.player_id as player_in,
        places.player_out,
        places.minute,
        null as moment,
        newcomers.player_id is not null as is_inferred
    from ranked_places as places
    left join newcomers
        on
            places.match_id = newcomers.match_id
            and places.team_id = newcomers.team_id
            and places.turn = newcomers.turn
    where places.preference = 0 or newcomers.player_id is not null
)

select
    *,
    row_number() over (partition by match_id, team_id order by minute, player_out, player_in)
        as substitution_id
from completed
