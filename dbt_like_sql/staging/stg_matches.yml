description: Every match that the provider lists, played or not. Each provider must supply it.
grain: listed match
key: [match_id]
columns:
  match_id:
  kickoff: timestamp | Date and time of kick-off, as the provider gives it.
  status: varchar | played, or why not, in words that follow "the match is" (not yet played, postponed, abandoned, cancelled, withdrawn).
  home_team_id: varchar | The provider's id of the home side.
  home_team_name: varchar | Name of the home side.
  away_team_id: varchar | The provider's id of the away side.
  away_team_name: varchar | Name of the away side.
  home_goals: integer | Listed goals of the home side, with extra time and without a shoot-out.
  away_goals: integer | Listed goals of the away side, with extra time and without a shoot-out.
  stage: varchar | Stage of the competition, if given.
  round: integer | Matchday, if given.
  is_neutral: boolean | Whether neither side played at home. Null counts as false.
  home_manager_id: varchar | The home side's manager, if named.
  home_manager_name: varchar | That manager's name.
  away_manager_id: varchar | The away side's manager, if named.
  away_manager_name: varchar | That manager's name.
  home_rank: double | An outside ranking of the home side, if given.
  away_rank: double | An outside ranking of the away side, if given.
