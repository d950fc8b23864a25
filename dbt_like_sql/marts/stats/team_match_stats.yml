description: >
  What each team did in each match, its unidentified players included. A statistic is null where
  the source cannot say.
grain: team and match
key: [match_id, team_id]
columns:
  match_id:
  kickoff:
  team_id:
  team_name:
  opponent_id:
  opponent_name:
  is_home: boolean | Whether it is the team listed at home.
  minutes:
  goals: integer | Its listed goals, the opponents' own goals included.
  goals_against: integer | The opponents' listed goals.
  xg: double | Expected goals, with a shot and its rebounds worth one goal at most.
  npxg: double | The same, penalties apart.
  xg_against: double | The opponents' xg.
  set_piece_xg: double | The part of npxg from corners and free kicks.
  possession: double | Its share of the match's attempted passes, from 0 to 1.
  field_tilt: double | Its share of the two teams' touches in their final thirds, from 0 to 1.
  ppda: double | The opponents' passes in their own 60% of the pitch, for each tackle, interception and foul there. Lower is a harder press.
  corners: integer | Corners taken.
  shots: integer | Shots, penalties included.
  shots_on_target: integer | Shots that scored or that the goalkeeper saved.
  assists: integer | Key passes whose shot scored.
  key_passes: integer | Passes to a team-mate who then shot, with nobody else having the ball between.
  xa: double | Expected assists, the xG of the shots from key passes.
  passes: integer | Passes attempted, crosses and restarts included.
  completed_passes: integer | Passes that reached a team-mate.
  progressive_passes: integer | Completed open-play passes that left the ball a quarter, and at least 5 metres, nearer the goal.
  final_third_passes: integer | Completed open-play passes into the final third from outside it.
  crosses: integer | Open-play crosses attempted.
  carries: integer | Runs with the ball of 15 metres or more.
  progressive_carries: integer | Carries that left the ball a quarter, and at least 5 metres, nearer the goal.
  take_ons: integer | Attempts to beat an opponent with the ball.
  take_ons_won: integer | Take-ons that beat him.
  touches: integer | Times on the ball; receiving, carrying and passing it count as one.
  box_touches: integer | Touches in the opponents' penalty area.
  tackles: integer | Challenges that took the ball off an opponent, whoever got it next.
  interceptions: integer | Opponents' passes cut out, other than by a block or a clearance.
  clearances: integer | Balls played away from danger, to nobody.
  recoveries: integer | Spells of possession begun by winning the ball in open play.
  losses: integer | Spells of possession ended by a failed pass, take-on or touch, or by being tackled.
  ground_duels: integer | Take-ons and tackles, on either side of them.
  ground_duels_won: integer | Ground duels won.
  aerial_duels: integer | Contests for a ball in the air.
  aerial_duels_won: integer | Aerial duels won.
  fouls: integer | Fouls committed.
  yellow_cards: integer | Yellow cards, a second one included.
  red_cards: integer | Red cards, direct or for a second yellow.
  saves: integer | Shots on target that the goalkeeper kept out.
  action_value: double | What the actions added to the expected goal difference, in goals.
  attacking_value: double | The part of the value that made a goal for likelier.
  defending_value: double | The part of the value that made a goal against less likely.
checks:
  shares_add_up:
    description: The two teams' possession adds up to one.
    query: select match_id from team_match_stats group by match_id having abs(sum(possession) - 1) > 1e-9
optional_inputs: [shot_xg]
