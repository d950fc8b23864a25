description: The provider's list of matches, with the lake's amendments. Core reads this, and not the list.
ephemeral: true
optional_inputs: [match_amendments]
