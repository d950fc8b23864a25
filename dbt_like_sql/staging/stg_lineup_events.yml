description: >
  Who started, came on and went off, as the provider tells it. Nothing needs pairing or cleaning:
  core ignores a repeat, a card for someone who is not on the pitch, and an "off" that only marks
  the end of a running clock.
grain: player's entry or exit
key: [match_id, event_order]
skip_if_empty: the source has no line-ups
optional_inputs: [stg_periods]
columns:
  match_id:
  event_order: bigint | Unique within the match; breaks ties in time.
  period_id: integer | 1 to 4; shoot-outs are left out. Null when the source has only one running clock.
  time_seconds: double | Seconds since the period began or, without a period, since kick-off.
  team_id:
  player_id: varchar | The player; null for a substitute whom the provider does not identify.
  kind: varchar | start (at time 0), on, off (substituted or just gone), sent_off, or left (for good, unreplaced).
  replaced_player_id: varchar | For "on", the player who made way, if given.
  position: varchar | For "start" and "on", GK, DF, MF or FW in this match, if given.
  role: varchar | For "start" and "on", the provider's name for the position, if given.
  passes_attempted: integer | For "start" and "on", passes attempted in the spell, from a source without actions.
