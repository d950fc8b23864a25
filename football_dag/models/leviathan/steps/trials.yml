scope: pool
inputs: [segment_xg, on_pitch_rates, rated_appearances, leviathan_ratings]
earlier:
  - leviathan_ratings
  - leviathan_state
  - leviathan_weights
  - player_records
  - plain_state
  - team_only_state
  - regular_nets
  - lineup_trials
settings: [leviathan]
tables:
  leviathan_scores:
    description: Leviathan's line-up test, its forecasts of each side's xG, and its stability.
    like: model_scores
  midpoint_ratings:
    description: Leviathan fitted to the first half of each league's matches, to be tested on the rest.
    grain: player who had played by then
    key: [player_id]
    top_rows: net desc
    columns:
      player_id:
      player_name:
      frozen_at: timestamp | The league's last kick-off that the ratings saw.
      minutes: double | His minutes in the pool by then.
      net: double | Attack less defence, in xG per 90.
      plain_net: double | The net by the paper's plain model.
  lineup_trials:
    description: >
      The line-up test's rows, by the ratings of the season before. Each figure is the home side's
      less the away side's, with a term for each club and one for home taken out.
    grain: match with shots
    key: [match_id]
    columns:
      match_id:
      lead: double | xG in the match.
      net: double | The starters' summed net.
      plain_net: double | The net by the paper's plain model.
      minutes: double | The starters' summed minutes.
      freedom: double | The match's share of the degrees of freedom that those terms leave.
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
