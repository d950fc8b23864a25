scope: pool
inputs: [shots, shot_context]
optional_inputs: [shot_build_up, shot_obstacles, shot_details]
earlier: [xg_state, skill_state]
settings: [xg]
tables:
  shot_xg:
    description: Each shot's chance of scoring, from a fit that did not see its match.
    grain: shot
    key: [match_id, shot_id]
    top_rows: xg desc
    columns:
      match_id:
      shot_id:
      segment_id:
      attack_id:
      minute:
      team_id:
      team_name:
      opponent_id:
      is_home:
      player_id:
      player_name:
      keeper_id:
      x:
      y:
      situation:
      body_part: text | foot, head or other.
      is_goal: boolean | Whether it scored.
      xg: double | The chance of a goal, for an average shooter against an average keeper.
      capped_xg: double | xg times the chance that the attack's earlier shots missed. Add this up for a team.
      skilled_xg: double | The chance for this shooter against this keeper, also without seeing the match.
      finishing_goals: double | What the shooter's finishing adds to capped_xg.
      stopping_goals: double | What the keeper's shot-stopping takes from capped_xg.
    checks:
      xg_is_a_chance:
        description: Every xG lies strictly between 0 and 1.
        query: select * from shot_xg where xg is null or not (xg > 0 and xg < 1)
  xg_state:
    description: The pool's xG model, with the evidence behind it, which is the next pool's prior.
    grain: body part and term
    key: [part, term_number]
    columns:
      part: text | foot or head.
      term_number: integer | The term's place in each list of information.
      term: text | What the term stands for.
      coefficient: double | Its effect on the log-odds of a goal.
      score: double | The linear part of the log-likelihood of all shots so far.
      information: double[] | The term's row of its quadratic part.
  skill_state:
    description: Finishing and shot-stopping of everyone seen so far in the series; the next pool's prior.
    grain: player and skill
    key: [player_id, skill]
    columns:
      player_id:
      skill: text | foot, head or keeper.
      effect: double | The effect on the log-odds of a goal.
      effect_sd: double | Its standard error.
      volume: double | The logarithm of a shooter's shots per 90, in his last season.
      score: double | The linear part of the log-likelihood of the player's shots so far.
      information: double | Its quadratic part.
  xg_calibration:
    description: How often the pool's shots of each size scored, penalties aside.
    grain: model and range of xG
    key: [model, bin]
    columns:
      model: text | xg, or provider_xg where the source has its own.
      bin: integer | The range's place, from the smallest chances up.
      shots: integer | Shots in the range.
      mean_xg: double | Their mean xG.
      goal_rate: double | The share that scored.
      goal_rate_low: double | Lower end of its 95% interval.
      goal_rate_high: double | Upper end of its 95% interval.
  xg_scores:
    description: Held-out xG against distance and angle alone, and against the provider's own.
    like: model_scores
