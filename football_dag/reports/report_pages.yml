layer: report
optional_inputs:
  - action_values
  - action_xt
  - actions
  - best_elevens
  - cards
  - chemistry_predictions
  - expected_results
  - expected_table
  - finishing
  - fixtures
  - goals
  - got_circuits
  - got_formations
  - got_lineups
  - got_players
  - got_slots
  - got_teams
  - got_unrated_players
  - got_unrated_teams
  - hawkes_branching
  - inseparable_teammates
  - jxt_centrality
  - jxt_matches
  - jxt_pairs
  - leviathan_ratings
  - manager_ratings
  - managers
  - match_counts
  - match_forecasts
  - match_quality
  - match_roles
  - matches
  - model_scores
  - pass_forecasts
  - pass_network_players
  - passes
  - periods
  - player_form
  - player_match_stats
  - player_stats
  - player_xt
  - players
  - report_play
  - report_threat
  - season_projection
  - shootouts
  - shot_stopping
  - shot_xg
  - shots
  - similar_players
  - standings
  - stints
  - team_match_stats
  - team_strength
  - teams
  - xg_calibration
  - xpar
  - xt_grid
tables:
  report_pages:
    description: >
      What the report's pages show of a league-season, as compact JSON that the browser draws.
      It is for the report alone; query the tables that it is made from.
    grain: data file of the report
    key: [page]
    columns:
      page: text | The file's name.
      content: text | Its tables, as JSON.
