description: Contests for the ball that one player won, with a row for the winner and one for the loser.
grain: player in a duel
key: [match_id, duel_id]
skip_if_empty: the source has no duels
columns:
  match_id:
  duel_id: integer | The row's number within its match.
  period_id:
  time_seconds:
  team_id:
  player_id: text | The player; null if unknown.
  kind: text | aerial, or ground for either side of a take-on or a tackle.
  is_won: boolean | Whether he won it.
