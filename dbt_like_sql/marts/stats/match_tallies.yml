description: >
  Every statistic by match, team and player: zero where he did none, and null where the match's
  source cannot say. Those whom the provider does not identify share an empty player_id.
ephemeral: true
optional_inputs: [action_counts, player_match_values, shot_xg, shots, goals, passes, duels, cards]
