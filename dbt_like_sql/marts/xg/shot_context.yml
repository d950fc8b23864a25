description: The state of the match, and the shooter's footing, as each shot was struck.
layer: models
grain: shot
key: [match_id, shot_id]
optional_inputs: [shot_build_up]
skip_if_empty: the source has no shots
columns:
  match_id:
  shot_id:
  kickoff:
  opponent_id:
  venue: text | home or away; null on neutral ground.
  lead: integer | The shooting side's goals less its opponents', before the shot.
  is_weak_foot: boolean | Whether it was struck with the shooter's weaker foot, if known.
  is_inside_foot: boolean | Whether it was struck from wide, with the foot nearer the middle of the pitch.
  shooter_shots_p90: double | How often the shooter shot in the season, drawn towards one a match. Finishing reads it, and xG does not.
