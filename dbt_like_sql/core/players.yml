description: The known players who took part in a usable match. Names can be shared, so join on the id.
grain: player
key: [player_id]
columns:
  player_id:
  player_name:
  position: text | GK, DF, MF or FW, as the provider lists the player or else most often fields them; null where unknown.
  full_name: text | The full name, or the usual one where there is no other.
  birth_date: date | Date of birth, if given.
  foot: text | left, right or both, if given.
