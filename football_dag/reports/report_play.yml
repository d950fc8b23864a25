layer: report
inputs: [match_counts]
optional_inputs:
  - action_xt
  - actions
  - cards
  - fixtures
  - got_circuits
  - got_formations
  - got_lineups
  - got_players
  - got_slots
  - hawkes_branching
  - inseparable_teammates
  - jxt_pairs
  - match_roles
  - matches
  - pass_forecasts
  - passes
  - periods
  - players
  - season_projection
  - shots
  - standings
  - stints
  - team_strength
  - teams
  - xt_grid
tables:
  report_play:
    description: >
      The part of the report's pages that no pooled model has a say in, so that it is kept when
      another league has a matchday.
    like: report_pages
  report_threat:
    description: The expected threat of each player's moves in a match, for the rest of the pages.
    grain: player and match
    key: [match_id, team_id, player_id]
    columns:
      match_id:
      team_id:
      player_id: text | The player; empty for all whom the provider does not identify.
      xt: double | The threat that his moves added.
      gained: double | The same, leaving out moves that lost threat.
