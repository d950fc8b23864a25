description: The listed matches that are not set aside.
ephemeral: true
