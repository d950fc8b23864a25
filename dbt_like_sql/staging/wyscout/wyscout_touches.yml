description: When each player was first and last seen in play, which dates substitutions and red cards.
grain: player with events in a match
key: [match_id, team_id, player_id]
columns:
  match_id: bigint | Wyscout's id of the match.
  team_id: bigint | Wyscout's id of the team.
  player_id: bigint | Wyscout's id of the player.
  touches: integer | Events in play.
  first_moment: double | The first of them, as period_id * 10000 + time_seconds.
  last_moment: double | The last of them, on the same scale.
  red_card_moment: double | The event tagged with a red card, if any, on the same scale.
