scope: league
inputs: [fixtures, shot_xg]
tables:
  expected_results:
    description: How each match would end if its attacks were played again by average finishers.
    grain: match with shots
    key: [match_id]
    columns:
      match_id:
      kickoff:
      home_team_id:
      home_team_name:
      away_team_id:
      away_team_name:
      home_goals:
      away_goals:
      home_xg: double | The home side's expected goals, at most one an attack.
      away_xg: double | The away side's expected goals, at most one an attack.
      home_win: double | The chance of a home win.
      draw: double | The chance of a draw.
      away_win: double | The chance of an away win.
    checks:
      odds_add_up:
        description: The three chances add up to one.
        query: select * from expected_results where abs(home_win + draw + away_win - 1) > 1e-9
  expected_table:
    description: The table of the regular season, beside the one that each match's shots deserved. Whole leagues only.
    grain: team
    key: [team_id]
    top_rows: expected_points desc
    columns:
      team_id:
      team_name:
      rank: integer | Place by points, goal difference and goals. Deductions and head-to-head rules are not applied.
      expected_rank: integer | Place by expected points.
      matches: integer | Matches played.
      matches_without_shots: integer | Those set aside or without shots, which count as they ended.
      wins: integer | Matches won.
      draws: integer | Matches drawn.
      losses: integer | Matches lost.
      points: integer | Three for a win and one for a draw.
      expected_points: double | The same, over the chances of each result.
      goals_for: integer | Goals scored.
      goals_against: integer | Goals conceded.
      xg_for: double | Expected goals made.
      xg_against: double | Expected goals allowed.
