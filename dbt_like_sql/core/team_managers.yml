description: The manager whom the provider names for each side of each played match.
ephemeral: true
