description: Who was on the pitch in each segment, and the chances that each side made. Leviathan's input.
layer: models
grain: segment of a match with shots
key: [match_id, segment_id]
columns:
  match_id:
  segment_id:
  kickoff:
  minutes:
  is_neutral:
  is_second_half: boolean | Whether the first half was over.
  home_team_id:
  away_team_id:
  home_manager_id: text | The home side's manager, if known.
  away_manager_id: text | The away side's manager, if known.
  home_score:
  away_score:
  home_players:
  away_players:
  home_player_ids: text[] | Those of the home side who are known.
  away_player_ids: text[] | Those of the away side who are known.
  home_xg: double | The home side's expected goals, at most one an attack.
  away_xg: double | The away side's expected goals, at most one an attack.
checks:
  no_chance_is_lost:
    description: The segments' xG adds up to the shots'.
    query: >
      select (select sum(home_xg + away_xg) from segment_xg) - (select sum(capped_xg) from shot_xg)
      as excess where abs(excess) > 1e-6
