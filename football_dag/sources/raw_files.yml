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
