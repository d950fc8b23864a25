description: Why matches are set aside. Each has only its most basic reasons.
ephemeral: true
optional_inputs: [stg_problems, stg_lineup_events, stg_match_totals]
