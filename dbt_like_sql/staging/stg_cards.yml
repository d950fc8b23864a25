description: Cards shown to players outside shoot-outs, on the pitch or on the bench, each once.
grain: card
key: [match_id, event_order]
ephemeral: true
skip_if_empty: the source has no cards
columns:
  match_id:
  event_order: bigint | Unique within the match; breaks ties in time.
  period_id: integer | 1 to 4. Null when the source has only one running clock.
  time_seconds: double | Seconds since the period began or, without a period, since kick-off.
  team_id:
  player_id: varchar | The player, if known.
  card: varchar | yellow, second_yellow or red. Core renames a player's second yellow.
