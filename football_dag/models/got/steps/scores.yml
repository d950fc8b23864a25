scope: league
inputs: [actions, stints, got_lineups]
optional_inputs: [got_teams, got_opening_xt]
settings: [got]
tables:
  threat_scores:
    like: model_scores
    description: >
      Generation of Threat on matches that it did not see: likelihood against a Poisson process,
      split-half reliability beside touches and xT, and the accuracy of inferred slots.
    skip_if_empty: no team has enough minutes in one formation cluster to be scored
