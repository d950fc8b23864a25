description: >
  The entries and exits that change who is on the pitch, on the match's one clock. Repeats, cards
  for people off the pitch and exits that only mark the final whistle are gone.
ephemeral: true
