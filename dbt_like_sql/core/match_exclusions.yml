description: Why matches are not used. Each has only its most basic reasons.
ephemeral: true
optional_inputs: [stg_problems, stg_lineup_events, stg_match_totals, match_flaws]
