description: >
  The team sheets' substitutions, completed from the events. A sheet can give the incoming player
  as 0, and often leaves out the substitution of a substitute.
grain: substitution
key: [match_id, team_id, substitution_id]
columns:
  match_id: bigint | Wyscout's id of the match.
  team_id: bigint | Wyscout's id of the team.
  substitution_id: integer | Its number within the team's match.
  player_in: bigint | Who came on; null if nobody can tell.
  player_out: bigint | Who went off.
  minute: integer | The sheet's minute, on a clock that restarts at 45; null if it has none.
  moment: double | period_id * 10000 + time_seconds, where the API gives it.
  is_inferred: boolean | Whether the events, not the sheet, say who came on.
