scope: pool
inputs: [matches, shot_xg, on_pitch_rates, leviathan_ratings]
optional_inputs: [finishing, shot_stopping]
settings: [xpar]
tables:
  xpar:
    description: The points that each player was worth, over a player of one of the weakest teams in his role and minutes.
    grain: player and team
    key: [player_id, team_id]
    top_rows: xpar desc
    columns:
      player_id:
      player_name:
      team_id:
      team_name:
      position:
      role: text | The role in which he is compared with a replacement, as in leviathan_ratings.
      minutes:
      xwaa: double | Expected wins above an average player in his role.
      xwar: double | Expected wins above a replacement.
      xpar: double | Expected points above a replacement; the sum of the three parts.
      xpar_low: double | Lower end of the 95% interval on xpar.
      xpar_high: double | Upper end of the 95% interval on xpar.
      xpar_play: double | The part from making and preventing chances, by Leviathan. It holds the whole gap between average and replacement.
      xpar_finishing: double | The part from finishing.
      xpar_stopping: double | The part from shot-stopping, over as many shots as an average keeper faces.
      xpar_p90: double | xpar per 90 minutes, which is his whole value as a rate.
      xpar_p90_sd: double | The standard error of xpar_p90.
      xpar_p90_low: double | Lower end of the 95% interval on xpar_p90.
      xpar_p90_high: double | Upper end of the 95% interval on xpar_p90.
      paper_xpar: double | xpar under the paper's win model, which leaves out draws and so overstates it.
    checks:
      parts_add_up:
        description: The three parts add up to xpar.
        query: select * from xpar where not abs(xpar_play + xpar_finishing + xpar_stopping - xpar) < 1e-9
  win_model:
    description: The pool's ordered logit from a match's edge in expected goals to its result.
    grain: term
    key: [term]
    columns:
      term: text | slope, home and margin in log-odds; points_per_goal and paper_points_per_goal.
      value: double | Its value.
  xpar_scores:
    description: The win model against the rates of home wins, draws and away wins.
    like: model_scores
