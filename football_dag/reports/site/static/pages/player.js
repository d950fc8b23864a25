// A player: profile, places on the pitch, team-mates and seasons.

showPage(async () => {
  const season = await Season.open();
  const spells = where(season.tables.players, "player_id", asked.get("id"));
  const row = found(where(spells, "team_id", asked.get("team"))[0] ?? spells[0], "player");
  const player = { ...row, season, own: await season.load("team", row.team_id) };
  const others = spells
    .filter((spell) => spell !== row)
    .map((spell) => [
      " · also played for ",
      spellLink(season, spell, season.team(spell.team_id).team_name),
    ]);
  const facts = [
    season.teamLink(row.team_id),
    row.role ? inWords(row.role) : row.position,
    row.birth_date && `born ${day(row.birth_date)}`,
  ];
  const tile = (key, note) => [
    MEASURES[key].label,
    row[key] == null ? null : formatted(MEASURES[key], row[key]),
    note ?? intervalOf(measure(key), row),
  ];
  return {
    season,
    kicker: ["Player · ", link("league", season.key, null, season.title)],
    title: row.player_name,
    summary: [joined(facts.filter(Boolean), " · "), others],
    tiles: tiles(
      tile("minutes", counted(row.matches, "match", "matches")),
      row.position === "GK"
        ? tile("stopping_goals")
        : tile("goals", row.xg == null ? "" : `from ${fixed(row.xg, 1)} xG`),
      tile("xpar"),
      tile("net"),
      tile("xt_p90"),
      tile("got_indirect_p90"),
    ),
    sections: [profile(player), onThePitch(player), teamMates(player), await career(player)],
  };
});

function spellLink(season, spell, label) {
  return h(
    "a",
    {
      href: `${address("player", season.key, spell.player_id)}&${new URLSearchParams({ team: spell.team_id })}`,
    },
    label,
  );
}

function onThePitch({ season, own, player_id, minutes }) {
  const rows = where(own.player_zones, "player_id", player_id).map((row) => ({
    ...zone(row),
    value: (90 * row.xt) / Math.max(minutes, 1),
  }));
  return section(
    "pitch",
    "On the pitch",
    panel(
      6,
      "Where the threat starts",
      season.shown(
        "action_xt",
        rows,
        () => figure(season, "surface", { rows }, { unit: "xT added per 90" }),
        "no pass or carry added threat",
      ),
      "Attacking to the right, with the left wing at the top. Darker zones are where the passes and carries that added most threat began.",
    ),
    panel(
      6,
      "Shots",
      season.shown(
        "shots",
        where(own.shots, "player_id", player_id),
        (shots) => shotMap(season, shots, {}, "xg"),
        "no shots were taken",
      ),
      SHOT_READING,
    ),
  );
}

function teamMates({ season, own, player_id, minutes, net }) {
  const least = Math.min(regularMinutes(season) / 2, minutes / 2);
  const partners = own.pairs
    .filter(
      (pair) =>
        [pair.player_a_id, pair.player_b_id].includes(player_id) && pair.shared_minutes >= least,
    )
    .map((pair) => ({
      ...pair,
      player_id: pair.player_a_id === player_id ? pair.player_b_id : pair.player_a_id,
    }));
  const sort = having(partners, "jxt_p90").length ? "jxt_p90" : "passes_p90";
  const columns = [
    playerColumn(season, "player_id", "Team-mate"),
    ...minor("shared_minutes"),
    ...(sort === "jxt_p90" ? minor("passes_p90", "predicted_jxt_p90") : []),
    headline(sort),
  ];
  const twins = where(own.inseparable, "player_id", player_id);
  const twinColumns = [
    playerColumn(season, "teammate_id", "Team-mate"),
    measure("shared_minutes"),
    { key: "minutes_apart", label: "Minutes apart", digits: 0, isLowGood: true },
  ];
  const separate =
    net != null &&
    !twins.length &&
    absent("None: there are enough minutes apart from every team-mate.");
  return section(
    "team-mates",
    "Team-mates",
    panel(
      7,
      "Best partners",
      season.shown("jxt_pairs", having(partners, sort), (rows) =>
        table(columns, rows, { sort, limit: 8, name: "Partners" }),
      ),
      `Team-mates with ${fixed(least)} minutes together, by ${sort === "jxt_p90" ? "the threat added while the ball goes between the two" : "the passes between the two"}.`,
    ),
    panel(
      5,
      "Cannot be told apart from",
      separate ||
        season.shown("inseparable_teammates", twins, (rows) =>
          table(twinColumns, rows, { sort: "minutes_apart" }),
        ),
      "They were so seldom apart that results cannot say who made the difference. Read their impact and xPAR together.",
    ),
  );
}

async function career({ season, player_id }) {
  const entries = where(where(await everyone(), "page", "player"), "id", player_id);
  const played = entries
    .map((entry) => CATALOGUE[entry.season])
    .filter((each) => each.source === season.source);
  const seasons = await Promise.all(
    played.map((each) => (each.key === season.key ? season : Season.open(each.key))),
  );
  const rows = seasons.flatMap((each) =>
    where(each.tables.players, "player_id", player_id).map((row) => ({ ...row, season: each })),
  );
  const columns = [
    {
      key: "season",
      label: "Season",
      text: (row) => row.season.title,
      cell: (row) => spellLink(row.season, row, row.season.title),
    },
    {
      key: "team",
      label: "Team",
      text: (row) => row.season.team(row.team_id).team_name,
      cell: (row) => row.season.teamLink(row.team_id),
    },
    ...minor("minutes", "goals", "xg", "passes_p90", "xt_p90", "got_indirect_p90", "net"),
    headline("xpar"),
  ];
  return section(
    "seasons",
    "Seasons",
    panel(
      12,
      "Every season in this report",
      table(columns, rows, { name: "Seasons" }),
      "The latest comes first. Impact ratings carry over, so each season builds on the one before.",
    ),
  );
}
