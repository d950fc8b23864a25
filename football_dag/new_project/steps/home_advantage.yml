scope: league
inputs: [matches]
tables:
  home_advantage:
    description: Each team's goal difference per match, at home and away.
    grain: team
    key: [team_id]
    top_rows: home_margin - away_margin desc
    columns:
      team_id:
      team_name:
      home_margin: double | Goals for less goals against, per home match.
      away_margin: double | The same per away match.
