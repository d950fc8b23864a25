scope: pool
inputs: [style_counts, match_counts, player_match_stats, player_stats]
tables:
  player_styles:
    description: >
      Where each player stands by style, from all his matches in the pool. It is given from about a
      tenth of a season's minutes.
    grain: player and team
    key: [team_id, player_id]
    columns:
      team_id:
      player_id:
      style: float[] | Coordinates, which compare within the pool only. Similarity is a half to the power of the squared distance.
  similar_players:
    description: The ten regulars of the pool who play most like each player.
    grain: player, team and rank
    key: [team_id, player_id, rank]
    top_rows: similarity desc
    columns:
      team_id:
      team_name:
      player_id:
      player_name:
      rank: integer | 1 is the most alike.
      similar_league: text | The league in which the similar player played most.
      similar_season: text | Its season.
      similar_team_id: text | His team there.
      similar_team_name: text | That team's name.
      similar_player_id: text | The similar player.
      similar_player_name: text | His name.
      similarity: double | 1 for the same style, and a half for a typical pair of one role.
  similarity_scores:
    description: How often a player's odd matches find his own even ones, among all the pool's regulars.
    like: model_scores
