description: The usable matches.
grain: match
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
  minutes:
  stage: text | Stage of the competition, if given.
  round: integer | Matchday, if given.
  is_neutral:
  home_manager_id: text | The home team's manager. That is the one of its matches before and after, where those agree, and in a tournament the one most often named.
  away_manager_id: text | The away team's manager, likewise.
  home_rank: double | An outside ranking of the home team, if given.
  away_rank: double | An outside ranking of the away team, if given.
