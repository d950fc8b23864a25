description: What each shooter adds to his chances, with luck shrunk away. Penalties count.
layer: models
grain: shooter and team
key: [player_id, team_id]
top_rows: finishing_goals desc
columns:
  player_id:
  player_name:
  team_id:
  team_name:
  shots: integer | Shots taken.
  goals: integer | Goals scored.
  xg: double | What an average shooter would score from them.
  foot_effect: double | The shooter's effect on the log-odds of a goal by foot; null without such a shot.
  head_effect: double | The same for headers and other body parts.
  finishing_goals: double | Goals that those effects add to these shots.
  finishing_goals_sd: double | The standard error of finishing_goals.
