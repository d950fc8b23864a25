description: The minutes that each pair of team-mates shared in each match.
ephemeral: true
