select
    match_id,
    team_id,
    player_id,
    period_id,
    minute,
    card
from cards
order by match_id, minute, card_id
