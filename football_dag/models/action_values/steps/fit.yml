scope: pool
inputs: [actions, matches, shots, shot_xg]
tables:
  action_values:
    description: >
      What each on-ball action did to its team's chances of scoring and of conceding within ten
      actions, from a fit that did not see its match. A shot counts by its xG, not by its result.
    grain: on-ball action
    key: [match_id, action_id]
    skip_if_empty: the source has no on-ball actions
    is_presorted: true
    top_rows: value desc
    columns:
      match_id:
      action_id:
      value: double | What it added to the expected goal difference, in goals. It is attacking_value plus defending_value.
      attacking_value:
      defending_value:
    checks:
      is_under_two_goals:
        description: Every value is a number, and less than the swing from a goal against to a goal for.
        query: select match_id, action_id from action_values where value is null or not abs(value) < 2
  player_match_values:
    description: The values of each player's actions in each match, added up for the statistics.
    grain: player and match
    key: [match_id, team_id, player_id]
    columns:
      match_id:
      team_id:
      player_id: text | The player; empty for all whom the provider does not identify.
      action_value:
      attacking_value:
      defending_value:
  action_value_scores:
    description: How well the chances behind action values foretell goals in matches that were not seen.
    like: model_scores
