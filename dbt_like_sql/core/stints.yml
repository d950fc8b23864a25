description: >
  Who was on the pitch, and when. A spell covers what happens after its start, up to and including
  its end. An unknown person has a spell with no player_id, so that sides add up; leave those out of ratings.
grain: spell on the pitch
key: [match_id, stint_id]
columns:
  match_id:
  stint_id: integer | The spell's number within its match.
  team_id:
  player_id: text | The player; null if unknown.
  player_name:
  start_minute:
  end_minute:
  is_starter:
  position: text | GK, DF, MF or FW in this match, or else the player's usual one; null where unknown.
  role: text | The provider's name for the position on entering, if it gives one.
  replaced_player_id: text | For a substitute, who made way, if known.
  end_reason: text | full_time, substituted, sent_off, or left (unreplaced, for a reason that the source does not give).
  passes_attempted: integer | Passes attempted, from a source that counts them in place of actions.
checks:
  has_length:
    description: Every spell lasts some time.
    query: select * from stints where not end_minute > start_minute
