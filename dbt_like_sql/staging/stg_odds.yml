description: One bookmaker's odds on each match, the closing ones where there are any.
grain: listed match with odds
key: [match_id]
skip_if_empty: the source has no odds
columns:
  match_id:
  home_odds: double | Decimal odds of a home win.
  draw_odds: double | Decimal odds of a draw.
  away_odds: double | Decimal odds of an away win.
  bookmaker: varchar | Whose odds they are.
  is_closing: boolean | Whether they are the last before kick-off.
