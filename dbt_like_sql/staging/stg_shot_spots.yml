description: Where each shot was taken as the files have it, by which core judges their scale.
grain: shot
ephemeral: true
skip_if_empty: the source has no shots
columns:
  match_id:
  x: double | Metres from the shooter's own goal line.
  y: double | Metres from the shooter's right touchline.
  is_penalty: boolean | Whether it was a penalty.
