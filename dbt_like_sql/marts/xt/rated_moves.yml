description: Each completed move's xT, with who made it and from where.
ephemeral: true
