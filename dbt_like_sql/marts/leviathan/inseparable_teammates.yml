description: >
  Team-mates who were so seldom apart that this season's results cannot say which of them made the
  difference. Read their Leviathan ratings together.
grain: player and such a team-mate, listed both ways
key: [team_id, player_id, teammate_id]
settings: [leviathan]
top_rows: shared_minutes desc
columns:
  team_id:
  team_name:
  player_id:
  player_name:
  teammate_id: text | The team-mate.
  teammate_name: text | The team-mate's name.
  shared_minutes:
  minutes_apart: double | Minutes with only one of the two on the pitch.
  overlap: double | Shared minutes, as a share of those in which either played.
