scope: league
inputs: [actions]
settings: [xt]
tables:
  xt_grid:
    description: >
      Expected threat: the chance that the ball, from this cell in open play, is scored before it
      is lost.
    grain: cell
    key: [x_bin, y_bin]
    columns:
      x_bin: integer | The cell's place along the pitch, from 0 at the team's own goal.
      y_bin: integer | The cell's place across the pitch, from 0 on the right wing.
      x: double | The cell's centre, in metres from the team's own goal line.
      y: double | The cell's centre, in metres from the team's right touchline.
      xt: double | Expected threat at the cell's centre.
    checks:
      xt_is_a_chance:
        description: Every cell's value lies between 0 and 1.
        query: select * from xt_grid where xt is null or xt not between 0 and 1
    top_rows: xt desc
  action_xt:
    description: What each completed open-play pass, cross and carry did to the threat.
    grain: completed move
    key: [match_id, action_id]
    is_presorted: true
    columns:
      match_id:
      action_id:
      xt: double | Threat where the move ended, less threat where it began.
    top_rows: xt desc
  xt_scores:
    description: How well the threat surface foretells goals in matches that it did not see.
    like: model_scores
