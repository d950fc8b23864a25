description: >
  The statistics that do not need xG: zero where he did none, and null where the match's source cannot
  say. They are stored so that a matchday in one league does not count the others of its pool again.
layer: models
grain: player and match
key: [match_id, team_id, player_id]
optional_inputs: [action_counts, shots, goals, passes, duels, cards, match_roles]
columns:
  match_id:
  kickoff:
  team_id:
  opponent_id:
  player_id: text | The player; empty for all whom the provider does not identify.
  position:
  role: text | His role in this match, as in match_roles; null without on-ball actions.
  is_starter: boolean | Whether he started.
  minutes: double | Playing time, stoppage included. It is 0 for a substitute who came on after the source's clock had stopped.
  appearance: integer | Counts his matches from 1; null for one in which he did not play.
  goals:
  non_penalty_goals:
  shots:
  shots_on_target:
  assists:
  key_passes:
  passes:
  completed_passes:
  progressive_passes:
  final_third_passes:
  crosses:
  carries:
  progressive_carries:
  take_ons:
  take_ons_won:
  touches:
  box_touches:
  tackles:
  interceptions:
  clearances:
  recoveries:
  losses:
  ground_duels:
  ground_duels_won:
  aerial_duels:
  aerial_duels_won:
  fouls:
  yellow_cards:
  red_cards:
  saves:
  corners: integer | Corners taken.
  final_third_touches: integer | Touches in the final third.
  deep_passes: integer | Open-play passes attempted from the team's own 60% of the pitch.
  deep_take_ons_won: integer | Take-ons won there, each a challenge that failed.
  high_challenges: integer | Tackles, interceptions and fouls in the opponents' 60% of the pitch.
