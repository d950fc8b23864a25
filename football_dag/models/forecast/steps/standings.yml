scope: league
layer: marts
inputs: [fixtures]
tables:
  standings:
    description: The league table of the regular season, without play-offs. Whole leagues only.
    grain: team
    key: [team_id]
    top_rows: rank
    columns:
      team_id:
      team_name:
      rank: integer | Place by points, goal difference and goals. Deductions and head-to-head rules are not applied.
      matches: integer | Matches played.
      wins: integer | Matches won.
      draws: integer | Matches drawn.
      losses: integer | Matches lost.
      goals_for: integer | Goals scored.
      goals_against: integer | Goals conceded.
      goal_difference: integer | Goals scored less goals conceded.
      points: integer | Three for a win and one for a draw.
