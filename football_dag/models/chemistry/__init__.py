"""Chemistry: the threat that two team-mates make together, observed and predicted."""
