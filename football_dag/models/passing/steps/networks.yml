scope: league
inputs: [matches, pass_appearances, passes]
tables:
  pass_network_players:
    description: How central each player is in the network of all his team's passes of the season.
    grain: player and team
    key: [team_id, player_id]
    top_rows: pagerank desc
    columns: &player_measures
      team_id:
      team_name:
      player_id:
      player_name:
      passes_made: integer | Completed passes to known team-mates.
      passes_received: integer | Completed passes from known team-mates.
      degree: integer | Team-mates with whom he exchanged a pass.
      betweenness: double | Share of the shortest routes between two others that run through him; a link's length is one over its passes.
      closeness: double | One over the mean distance from his team-mates to him.
      pagerank: double | His share of a ball that follows the passes; a team's shares add up to 1.
      clustering: double | The strength of his passing triangles, from 0 to 1.
    checks:
      pagerank_adds_up:
        description: A team's PageRank adds up to 1.
        query: >
          select team_id from pass_network_players
          group by team_id having abs(sum(pagerank) - 1) > 1e-6
  pass_network_match_players:
    description: How central each player was in his side's passing network of one match.
    grain: player and match
    key: [match_id, team_id, player_id]
    top_rows: pagerank desc
    columns:
      <<: [*player_measures, {match_id: null}]
  pass_network_teams:
    description: The shape of the network of all a team's passes of the season.
    grain: team
    key: [team_id]
    top_rows: passes desc
    columns: &team_measures
      team_id:
      team_name:
      passes: integer | Completed passes between known players.
      mean_degree: double | The players' mean number of passing partners.
      clustering: double | The players' mean clustering.
      centralisation: double | 0 when all take part in equally many passes, 1 when one player takes part in all.
  pass_network_match_teams:
    description: The shape of a side's passing network in one match.
    grain: side in a match
    key: [match_id, team_id]
    top_rows: passes desc
    columns:
      <<: [*team_measures, {match_id: null}]
