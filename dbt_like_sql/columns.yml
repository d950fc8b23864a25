# One name for one quantity everywhere. A declaration that leaves a column blank gets it from here.
match_id: text | The provider's id of the match.
kickoff: timestamp | When the match kicked off.
team_id: text | The provider's id of the team.
team_name: text | The team's name.
home_team_id: text | The home team.
home_team_name: text | The home team's name.
away_team_id: text | The away team.
away_team_name: text | The away team's name.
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
keeper_id: text | The goalkeeper who faced the shot.
keeper_name: text | The goalkeeper's name.
manager_id: text | The provider's id of the manager.
manager_name: text | The manager's name.
position: text | GK, DF, MF or FW; null where unknown.
action_id: integer | The action's place in the order of its match.
shot_id: text | The shot's id within its match.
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
