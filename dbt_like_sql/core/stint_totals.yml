description: A known player's stints of one match taken together, in the position and role of the first.
ephemeral: true
