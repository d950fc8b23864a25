description: What each player did in each match. A statistic is null where the source cannot say.
grain: player and match
key: [match_id, team_id, player_id]
optional_inputs: [match_roles]
top_rows: action_value desc
columns:
  match_id:
  kickoff:
  team_id:
  team_name:
  opponent_id:
  opponent_name:
  player_id:
  player_name:
  position:
  role: text | His role in this match, as in match_roles; null without on-ball actions.
  is_starter: boolean | Whether he started.
  minutes:
  goals: integer | Goals, without own goals and shoot-outs.
  non_penalty_goals: integer | Goals, penalties apart.
  xg: double | Expected goals, penalties included.
  npxg: double | Expected goals, penalties apart.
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
  parts_fit_their_wholes:
    description: Nobody has more of a part than of its whole.
    query: >
      select match_id, player_id from player_match_stats
      where shots_on_target > shots or assists > key_passes or take_ons_won > take_ons
      or box_touches > touches or aerial_duels_won > aerial_duels
