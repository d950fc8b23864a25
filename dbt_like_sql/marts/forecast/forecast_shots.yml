description: Shots in normal time, with the provider's xG or that of a fixed formula, which no later match can change.
ephemeral: true
optional_inputs: [shots]
