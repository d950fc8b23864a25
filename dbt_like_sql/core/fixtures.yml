description: Every listed match, played or not, usable or not.
grain: listed match
key: [match_id]
columns:
  match_id:
  kickoff:
  home_team_id:
  home_team_name:
  away_team_id:
  away_team_name:
  home_goals: integer | The home team's listed goals, with extra time and without a shoot-out; null if not played.
  away_goals: integer | The away team's listed goals; null if not played.
  stage: text | Stage of the competition, if given.
  round: integer | Matchday, if given.
  is_neutral: boolean | Whether the team listed at home had no home advantage.
  is_played: boolean | Whether it was played to the end.
  status: text | played, not yet played, postponed, abandoned, cancelled or withdrawn.
