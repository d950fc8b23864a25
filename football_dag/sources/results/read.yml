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
      totals: >
        struct(home_shots integer, away_shots integer, home_shots_on_target integer,
        away_shots_on_target integer)
        | Each side's shots, if given.
      odds: >
        struct(home_odds double, draw_odds double, away_odds double, bookmaker varchar,
        is_closing boolean)
        | One bookmaker's decimal odds, if given.
