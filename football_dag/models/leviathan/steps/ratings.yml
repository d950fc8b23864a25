scope: pool
inputs: [segment_xg, on_pitch_rates, rated_appearances]
earlier: [leviathan_state, leviathan_weights, player_records, plain_state]
settings: [leviathan]
tables:
  leviathan_ratings:
    description: >
      Each player's isolated effect on expected goals, with team-mates, opponents, managers, clubs,
      venue, score and numbers held equal.
    grain: player
    key: [player_id]
    top_rows: net desc
    columns:
      player_id:
      player_name:
      team_id: text | The team that he played most for in this league-season.
      team_name:
      position:
      role: text | His usual role in the pool, with left and right together, as peer_group in player_stats.
      minutes:
      attack: &attack double | xG per 90 added to the own side's.
      attack_low: &attack_low double | Lower end of the 95% interval on attack.
      attack_high: &attack_high double | Upper end of the 95% interval on attack.
      defence: &defence double | xG per 90 added to the opponents'; negative is good.
      defence_low: &defence_low double | Lower end of the 95% interval on defence.
      defence_high: &defence_high double | Upper end of the 95% interval on defence.
      net: &net double | Attack less defence.
      net_low: &net_low double | Lower end of the 95% interval on net.
      net_high: &net_high double | Upper end of the 95% interval on net.
      net_from_signs: double | The part of net that his own actions, his role and his selection predict.
      net_from_squad: double | The part that is his share of his club's level. The rest is plus-minus.
      raw_xg_for_p90: double | His side's xG per 90 with him on the pitch, adjusted for nothing.
      raw_xg_against_p90: double | The opponents' xG per 90 with him on the pitch.
    checks:
      net_is_in_its_interval:
        description: Every rating is a number inside its interval.
        query: select * from leviathan_ratings where not (isfinite(net) and net between net_low and net_high)
  manager_ratings:
    description: Each manager's isolated effect on expected goals.
    grain: manager
    key: [manager_id]
    top_rows: net desc
    skip_if_empty: the source names no managers
    columns:
      manager_id:
      manager_name:
      team_id: text | The last team that he managed in this league-season.
      team_name:
      minutes:
      attack: *attack
      attack_low: *attack_low
      attack_high: *attack_high
      defence: *defence
      defence_low: *defence_low
      defence_high: *defence_high
      net: *net
      net_low: *net_low
      net_high: *net_high
  club_ratings:
    description: What is left of a club's results once its players and manager have their share.
    grain: team
    key: [team_id]
    top_rows: net desc
    columns:
      team_id:
      team_name:
      minutes:
      attack: *attack
      attack_low: *attack_low
      attack_high: *attack_high
      defence: *defence
      defence_low: *defence_low
      defence_high: *defence_high
      net: *net
      net_low: *net_low
      net_high: *net_high
  leviathan_context:
    description: What venue, score and numbers do to the attacking side, across the pool.
    grain: term that arose in the pool
    key: [term]
    columns:
      term: text | away, man_up and man_down (per player), second_half, or a lead from score_-3 to score_+3.
      minutes: double | Minutes that sides spent in that state.
      effect: double | xG per 90, against playing at home, level, eleven a side, in the first half.
      effect_low: double | Lower end of the 95% interval.
      effect_high: double | Upper end of the 95% interval.
  leviathan_weights:
    description: What each sign of a good player is worth, learnt from this pool and the earlier ones.
    grain: sign
    key: [sign]
    columns:
      sign: text | A statistic per 90 above his role's; selection, his share of the minutes, and attacker_selection, the same in midfield or attack; or role, its usual npxg.
      weight: double | The net that one unit of it is worth, in xG per 90.
      weight_sd: double | Its standard error.
      usual_weight: double | The weight before any match is seen.
      score: double | The linear part of the log-likelihood of all matches so far.
      information: double[] | The sign's row of its quadratic part.
  player_records:
    description: The actions and selection of everyone seen so far in the series, earlier seasons counting less.
    grain: player
    key: [player_id]
    columns:
      player_id:
      matches: double | Minutes played, over 90.
      npxg: &excess double | His total, less what is usual for his role and club in those minutes.
      non_penalty_goals: *excess
      xa: *excess
      box_touches: *excess
      progressive_passes: *excess
      progressive_carries: *excess
      attacking_value: *excess
      defending_value: *excess
      picked: double | Matches played, a part of one counting in part, and earlier ones less.
      chances: double | Matches of his club, those deep in a long absence counting a third.
  leviathan_state:
    description: What plus-minus has found of everyone seen so far in the series, which is the next pool's prior.
    grain: term
    key: [kind, id, side]
    columns:
      kind: text | player, manager, club, context, league, or spread for the variance of net among team-mates.
      id: text | Who or what it is.
      side: text | attack or defence; net for the spread.
      effect: double | xG per 90, beyond what a player's signs predict.
      doubt: double | The share of its variance that results have left; for the spread, its own variance.
  plain_state:
    description: The paper's plain model, chained as Leviathan is, to be its baseline.
    like: leviathan_state
