description: Minutes per player and match, with the set of alternate rounds that the match is in.
ephemeral: true
