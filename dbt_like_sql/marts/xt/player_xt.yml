description: The threat that each player added by passing and by carrying in open play.
grain: player and team
key: [team_id, player_id]
columns:
  player_id:
  player_name:
  team_id:
  team_name:
  position:
  minutes:
  passes: integer | Completed open-play passes and crosses.
  carries: integer | Completed carries.
  xt: double | Threat added by all his completed moves; those that go backwards count against him.
  pass_xt: double | The part of it from passes and crosses.
  carry_xt: double | The part of it from carries.
  xt_p90: double | xT per 90 minutes.
  pass_xt_p90: double | xT from passes and crosses per 90 minutes.
  carry_xt_p90: double | xT from carries per 90 minutes.
  has_inferred_carries: boolean | Whether his carries were inferred from the gaps between events, not recorded.
checks:
  rates_are_finite:
    description: No rate divides by zero minutes.
    query: select * from player_xt where not isfinite(xt_p90)
top_rows: xt desc
