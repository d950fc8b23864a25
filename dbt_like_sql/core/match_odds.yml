description: >
  The bookmakers' view of each match, played or not, as probabilities: the inverse odds, scaled to
  add up to 1. A yardstick for forecasts, and never an input to them.
grain: listed match with odds
key: [match_id]
columns:
  match_id:
  home_win: double | The chance of a home win.
  draw: double | The chance of a draw.
  away_win: double | The chance of an away win.
  bookmaker: text | Whose odds they are. Pinnacle where the file has it, then the market average, then others.
  is_closing: boolean | Whether they are the last before kick-off. Any bookmaker's closing odds come before earlier ones.
  margin: double | How far the inverse odds added up to more than 1.
checks:
  adds_up:
    description: The three chances add up to 1.
    query: select * from match_odds where not abs(home_win + draw + away_win - 1) < 1e-9
