description: The shots among the actions, each described only by what came before it.
ephemeral: true
optional_inputs: [stg_shot_situations]
