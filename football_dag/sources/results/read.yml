description: Keeps the latest delivery of each match of football-data.co.uk's files.
layer: staging
provider: results
inputs: [raw_files]
tables:
  listed_results:
    description: Results and coming fixtures from football-data.co.uk, with shot totals and odds.
    grain: listed match
    key: [match_id]
    columns:
      match_id:
      kickoff: timestamp | Kick-off in British time; midnight where the file has only the day.
      home_team_id:
      home_team: varchar | Its name.
      away_team_id:
      away_team: varchar | Its name.
      home_goals: integer | Goals of the home side; null if the match is not yet played.
      away_goals: integer | Goals of the away side; null if the match is not yet played.
      home_shots: integer | Shots of the home side, if given.
      away_shots: integer | Shots of the away side, if given.
      home_shots_on_target: integer | Those of the home side on target, if given.
      away_shots_on_target: integer | Those of the away side on target, if given.
      home_odds: double | Decimal odds of a home win, if given.
      draw_odds: double | Decimal odds of a draw.
      away_odds: double | Decimal odds of an away win.
      bookmaker: varchar | Whose odds they are.
      is_closing: boolean | Whether they are the last before kick-off.
