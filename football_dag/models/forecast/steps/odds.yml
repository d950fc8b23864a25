scope: lake
inputs: [fixtures]
optional_inputs: [match_odds, team_links]
tables:
  closing_odds:
    description: The closing odds of each played match, from whichever source in the lake has them.
    grain: played match with odds
    key: [match_id]
    skip_if_empty: no source has closing odds for its matches
    columns:
      match_id:
      home_win: double | The chance of a home win.
      draw: double | The chance of a draw.
      away_win: double | The chance of an away win.
