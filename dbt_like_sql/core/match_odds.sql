with books as (
    select
        *,
        1 / home_odds + 1 / draw_odds + 1 / away_odds as book
    from stg_odds
)

select
    match_id,
    1 / home_odds / book as home_win,
    1 / draw_odds / book as draw,
    1 / away_odds / book as away_win,
    bookmaker,
    is_closing,
    book - 1 as margin
from books
