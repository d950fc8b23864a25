# One name for one quantity everywhere. A declaration that leaves a column blank gets it from here.
match_id: text | The provider's id of the match.
kickoff: timestamp | When the match kicked off.
team_id: text | The provider's id of the team.
team_name: text | The team's name.
home_team_id: text | The home team.
home_team_name: text | The home team's name.
away_team_id: text | The away team.
away_team_name: text | The away team's name.
home_goals: integer | The home team's listed goals, with extra time and without a shoot-out; null if not played.
away_goals: integer | The away team's listed goals; null if not played.
home_score: integer | The home team's goals so far; null if the source does not say when goals came.
away_score: integer | The away team's goals so far; null likewise.
home_players: integer | How many the home team had on the pitch.
away_players: integer | How many the away team had on the pitch.
is_played: boolean | Whether it was played to the end.
is_neutral: boolean | Whether the team listed at home had no home advantage.
is_home: boolean | Whether it is the team listed at home.
opponent_id: text | The opposing team.
opponent_name: text | The opposing team's name.
player_id: text | The provider's id of the player.
player_name: text | The player's name.
player_a_id: text | The player of the pair whose id sorts first.
player_a_name: text | That player's name.
player_b_id: text | The other player of the pair.
player_b_name: text | That player's name.
passer_id: text | The player who passed.
passer_name: text | The passer's name.
receiver_id: text | The team-mate who received the ball.
receiver_name: text | The receiver's name.
keeper_id: text | The opposing goalkeeper on the pitch; null if unknown, or if an outfield player was in goal.
keeper_name: text | The goalkeeper's name.
manager_id: text | The provider's id of the manager.
manager_name: text | The manager's name.
position: text | GK, DF, MF or FW; null where unknown.
is_starter: boolean | Whether he started.
action_id: integer | The action's place in the order of its match.
shot_id: text | The shot's id within its match.
attack_id: integer | Shared, within the match, by shots of which only one could have scored, such as a shot and its rebound.
situation: text | open_play, corner or set_piece (within 12 seconds of a corner or free kick), free_kick (direct) or penalty.
segment_id: integer | The segment's place in the order of its match.
period_id: integer | 1 and 2 are the halves; 3 and 4 are extra time.
time_seconds: double | Seconds since the period began.
minute: double | Playing time since kick-off, stoppage included.
start_minute: double | When it began, in playing time since kick-off.
end_minute: double | When it ended, in playing time since kick-off.
minutes: double | Playing time, stoppage included.
shared_minutes: double | Minutes with both players on the pitch.
x: double | Metres from the team's own goal line, of 105.
y: double | Metres from the team's right touchline, of 68.
start_x: double | Where it began, in metres from the team's own goal line.
start_y: double | Where it began, in metres from the team's right touchline.
end_x: double | Where it ended, in metres from the team's own goal line.
end_y: double | Where it ended, in metres from the team's right touchline.
# The statistics of players and teams.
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
interceptions: integer | Opponents' passes cut out. Blocks and clearances do not count.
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
