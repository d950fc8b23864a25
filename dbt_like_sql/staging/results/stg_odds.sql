select
    match_id,
    home_odds,
    draw_odds,
    away_odds,
    bookmaker,
    is_closing
from listed_results
where bookmaker is not null
