description: Wyscout's duels that somebody won. It lists every jostle, four times as many as others do.
grain: player in a duel
key: [match_id, file_order]
columns:
  file_order: bigint | The event, as in wyscout_events.
  match_id: bigint | Wyscout's id of the match.
  period_id:
  time_seconds:
  team_id: bigint | Wyscout's id of the team.
  player_id: bigint | Wyscout's id of the player; null where it gives 0.
  kind: text | aerial, tackle or take_on, for the winner and the loser alike.
  is_won: boolean | Whether this player won it.
  is_kept: boolean | Whether his team played the ball next.
