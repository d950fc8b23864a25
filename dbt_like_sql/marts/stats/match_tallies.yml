description: match_counts, with the statistics that need xG.
ephemeral: true
optional_inputs: [player_match_values, shot_xg, shots]
