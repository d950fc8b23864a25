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
  home_goals:
  away_goals:
  stage: text | Stage of the competition, if given.
  round: integer | Matchday, if given.
  is_neutral:
  is_played:
  status: text | played, not yet played, postponed, abandoned, cancelled or withdrawn.
