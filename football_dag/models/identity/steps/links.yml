scope: lake
inputs: [teams, fixtures]
optional_inputs: [players, stints]
files: [links.csv]
tables:
  player_links:
    description: >
      One id for a person across sources, from shared matches, names and birth dates. A doubtful
      pair stays apart, and `links.csv` overrules either way. Like `players`, it has a row in each
      league-season, so join on those too.
    grain: player
    key: [player_id]
    skip_if_empty: the source names no players
    columns:
      player_id:
      player_name:
      person_id: text | The same for all his ids. It is the first of them in the alphabet, as source:id, so a new source can change it.
      evidence: text | overruled, shared matches, name and birth date, name and team, or rare name; null if he is linked to nobody.
  team_links:
    description: One id for a club or national team across sources, as `player_links` has for people.
    grain: team
    key: [team_id]
    columns:
      team_id:
      team_name:
      club_id: text | The same for all its ids. It is the first of them in the alphabet, as source:id.
      evidence: text | overruled, shared matches, or name (for a club, with players or opponents in common); null if it is linked to none.
