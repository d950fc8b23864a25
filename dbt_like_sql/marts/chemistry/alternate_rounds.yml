description: >
  Each team's matches dealt alternately into two sets, so that the chemistry predictor never takes
  a profile and a target from the same match.
ephemeral: true
