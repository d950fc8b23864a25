description: >
  The players whom the provider names; it may list more than took part. An id that is missing here
  is an unknown person, who fills a place on the pitch and is never rated.
grain: player
key: [player_id]
skip_if_empty: the source has no line-ups
columns:
  player_id:
  player_name: varchar | The name that the player is known by.
  full_name: varchar | The full name, if given.
  position: varchar | GK, DF, MF or FW, if the provider gives one apart from its line-ups.
  birth_date: date | Date of birth, if given.
  foot: varchar | left, right or both, if given.
