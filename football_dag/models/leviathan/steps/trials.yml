scope: pool
inputs: [segment_xg, on_pitch_rates, leviathan_ratings]
earlier: [leviathan_state, team_only_state, regular_nets]
settings: [leviathan]
tables:
  leviathan_scores:
    description: Leviathan's forecasts against context alone and team ratings, and its stability.
    like: model_scores
  team_only_state:
    description: Ridge ratings of teams alone, chained as Leviathan's are, to be its baseline.
    like: leviathan_state
  regular_nets:
    description: Three ratings of the pool's players with 900 minutes, to correlate with next year's.
    grain: player
    key: [player_id]
    columns:
      player_id:
      chained_net: double | Leviathan's net.
      separate_net: double | The net from a fit to this pool alone.
      raw_net: double | xG for less xG against, per 90 on the pitch.
