description: >
  A team's whole line-up at kick-off and at each change of shape. Core carries it through
  substitutions, where the substitute takes the place of the player who made way.
grain: player in an announced formation
key: [match_id, event_order, team_id, player_id]
skip_if_empty: the source gives no formations
columns:
  match_id:
  event_order: bigint | Shared by the players of one announcement; breaks ties in time.
  period_id: integer | 1 to 4; shoot-outs are left out. Null when the source has only one running clock.
  time_seconds: double | Seconds since the period began or, without a period, since kick-off.
  team_id:
  formation: varchar | The shape, such as 4231.
  player_id:
  role: varchar | StatsBomb's name for the position, such as Left Center Back, if known.
  slot: integer | Opta's place in the formation, 1 to 11, if given.
