description: >
  The nodes of each passing network: who played, when and where, in the matches that have pass
  counts for both sides.
layer: models
grain: player and match
key: [match_id, team_id, player_id]
optional_inputs: [actions]
skip_if_empty: no match has pass counts for both sides
columns:
  match_id:
  team_id:
  player_id:
  player_name:
  position:
  is_starter:
  start_minute:
  end_minute:
  passes_attempted: integer | Passes that he tried, set pieces included; null where unknown.
  x: double | His mean open-play touch, in metres from his own goal line; null without actions.
  y: double | The same, in metres from his right touchline.
  width: double | The mean distance of those touches from the middle of the pitch's width, in metres.
