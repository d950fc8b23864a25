description: >
  Cards outside shoot-outs. One for a player on the bench is here too; stints say who had to leave
  the pitch.
grain: card
key: [match_id, card_id]
optional_inputs: [stg_cards]
columns:
  match_id:
  card_id: integer | The card's number within its match.
  period_id:
  time_seconds:
  minute:
  team_id:
  player_id: text | Who was shown it; null if unknown.
  player_name:
  card: text | yellow, second_yellow or red. The last two send a player off.
