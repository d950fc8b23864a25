layer: raw
scope: league
tables:
  raw_files:
    description: The provider's files as they were delivered. `football-dag add` brings them in.
    grain: file and delivery
    key: [delivery, role, name, digest]
    columns:
      role: text | What the file holds, such as events or matches.
      name: text | The file's name in the delivery.
      delivery: integer | The delivery's number; a higher one is later.
      path: text | Where the copy lies, from the lake's root.
      digest: text | The start of the file's XXH3-128 hash.
      matches: struct(part text, match_ids text[])[] | The matches that are read from it, by part; empty for all that it holds.
  match_amendments:
    description: Where the lake overrules the list that a match is read from, to keep a correction or in a rewound lake.
    grain: amended match
    key: [match_id]
    columns:
      match_id:
      kickoff: timestamp | The kick-off, if that is amended.
      status: text | The status, if that or the score is amended.
      home_goals: integer | The home team's goals, with an amended status.
      away_goals: integer | The away team's goals, with an amended status.
