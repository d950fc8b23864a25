description: >
  The periods, and the whole match as a period with no id. A staged time in either form becomes
  least(start_minute + time_seconds / 60, end_minute).
ephemeral: true
