description: What each keeper takes from the chances against him, with luck shrunk away. Penalties count.
layer: models
grain: keeper and team
key: [player_id, team_id]
top_rows: stopping_goals desc
skip_if_empty: the source does not say who kept goal
columns:
  player_id:
  player_name:
  team_id:
  team_name:
  shots_faced: integer | Shots against him, on target or not.
  goals_conceded: integer | Goals from them.
  xg_faced: double | What an average keeper would concede from them.
  keeper_effect: double | His effect on the log-odds of a goal; negative is good.
  stopping_goals: double | Goals that this effect keeps out; positive is good.
  stopping_goals_sd: double | The standard error of stopping_goals.
