description: >
  Each player's place in the team's announced shape. A row ends when the player goes off or the
  shape changes; a substitute takes the place of the player who made way.
grain: spell of a player in one formation
key: [match_id, team_id, player_id, start_minute]
skip_if_empty: the source gives no formations
columns:
  match_id:
  team_id:
  start_minute:
  end_minute:
  formation: text | The shape, such as 4231.
  player_id:
  role: text | StatsBomb's name for the position, if known.
  slot: integer | Opta's place in the formation, 1 to 11, if given.
