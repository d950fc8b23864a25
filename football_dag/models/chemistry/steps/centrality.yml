layer: marts
scope: league
inputs: [jxt_pairs]
tables:
  jxt_centrality:
    description: Each player's place in his team's JxT network over the season.
    grain: player and team
    key: [team_id, player_id]
    columns:
      team_id:
      team_name:
      player_id:
      player_name:
      jxt: double | The JxT of all his pairs.
      jxt_share: double | The share of the team's JxT that he had a part in, among pairs that added threat.
      centrality: double | Eigenvector centrality, high for those who link with the well linked; the team's hub has 1.
    top_rows: jxt desc
