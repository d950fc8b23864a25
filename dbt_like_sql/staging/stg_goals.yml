description: Goals outside shoot-outs, each once. Core checks them against the listed score.
grain: goal
key: [match_id, event_order]
skip_if_empty: the source does not say when goals were scored
columns:
  match_id:
  event_order: bigint | Unique within the match; breaks ties in time.
  period_id: integer | 1 to 4; shoot-outs are left out. Null when the source has only one running clock.
  time_seconds: double | Seconds since the period began or, without a period, since kick-off.
  team_id: varchar | The player's own team, for an own goal too; core credits the other side.
  player_id: varchar | Who put the ball in the net, if known.
  is_own_goal: boolean | Whether it was the player's own net.
