description: The shots among the actions, each described only by what came before it.
ephemeral: true
