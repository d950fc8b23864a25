// A player: profile, form, places on the pitch, team-mates and seasons.

showPage(async () => {
  const season = await Season.open();
  const spells = season.spells(asked.get("id"));
  const row = found(where(spells, "team_id", asked.get("team"))[0] ?? spells[0], "player");
  const own = await season.load("team", row.team_id);
  const player = { ...row, season, own, played: matchesOf(season, row.team_id, own.schedule) };
  season.ownTeamId = row.team_id;
  const others = spells
    .filter((spell) => spell !== row)
    .map((spell) => [
      " · also played for ",
      season.playerLink(spell.player_id, spell.team_id, season.teamName(spell.team_id)),
    ]);
  const facts = [
    season.teamLink(row.team_id),
    row.role ? capitalised(roleInWords(row.role)) : row.position,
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
      row.position === "GK"
        ? tile("goals_conceded", `from ${fixed(row.xg_faced, 1)} xG`)
        : tile("assists", row.xa == null ? "" : `from ${fixed(row.xa, 1)} xA`),
      tile("xpar"),
      tile("action_value_p90"),
      tile("net"),
    ),
    notices: [lacking(season, player.played)],
    sections: [
      profile(player),
      form(player),
      onThePitch(player),
      teamMates(player),
      await career(player),
    ],
  };
});

function form({ season, own, player_id, player_name, played }) {
  const rows = where(own.appearances, "player_id", player_id).map((row) => {
    const match = played.find((each) => each.match_id === row.match_id);
    return { ...match, ...row, start: row.is_starter ? "Started" : "Came on" };
  });
  const columns = [
    DATE_COLUMN,
    teamColumn(season, "opponent_id", "Opponent"),
    scoreColumn(season),
    { key: "start", label: "Part", isMinor: true },
    ...minor("minutes", "goals", "assists", "shots"),
    ...["xg", "xa"].map((key) => measure(key, { digits: 2, isMinor: true })),
    ...minor("completed_passes", "tackles", "interceptions"),
    headline("action_value"),
  ];
  const trend = having(rows, "form").map((row, i) => ({
    match_id: row.match_id,
    number: i + 1,
    value: row.form,
    label: row.label,
  }));
  const unit = `${having(rows, "action_value").length ? "Action value" : "Non-penalty xG and xA"} per 90`;
  return section(
    "form",
    "Form and matches",
    panel(
      12,
      "Form",
      season.shown(
        "player_form",
        trend.length >= 3 ? trend : [],
        () => figure(season, "trend", { rows: trend }, { unit, along: "Appearance" }),
        "fewer than three matches to draw it from",
      ),
      "A rolling mean over the latest appearances, so that one match moves it little. A rising line is a player who is improving.",
    ),
    panel(
      12,
      "Matches, the latest first",
      table(columns, rows.toReversed(), {
        limit: 8,
        name: `${player_name} ${season.season} matches`,
      }),
      "The team's goals come first. A score opens that match's report.",
    ),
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

function teamMates({ season, own, player_id, player_name, minutes, net }) {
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
        table(columns, rows, { sort, limit: 8, name: `${player_name} ${season.season} partners` }),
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

async function career({ season, player_id, player_name }) {
  const entries = await entriesOf(season, "player", player_id);
  const keyOf = (entry) => CATALOGUE[entry.season].key;
  const keys = [...new Set(entries.map(keyOf))];
  const opened = await Promise.all(
    keys.map((key) => (key === season.key ? season : Season.open(key))),
  );
  const rows = entries.map((entry) => {
    const each = opened[keys.indexOf(keyOf(entry))];
    const spells = each.spells(entry.id);
    return { ...(where(spells, "team_id", entry.team_id)[0] ?? spells[0]), season: each };
  });
  const hasSources = new Set(rows.map((row) => row.season.source)).size > 1;
  const columns = [
    {
      key: "season",
      label: "Season",
      text: (row) => row.season.title,
      cell: (row) => row.season.playerLink(row.player_id, row.team_id, row.season.title),
    },
    {
      key: "team",
      label: "Team",
      text: (row) => row.season.teamName(row.team_id),
      cell: (row) => row.season.teamLink(row.team_id),
    },
    {
      key: "source",
      label: "Source",
      isMinor: true,
      text: (row) => (hasSources ? row.season.source : null),
    },
    ...minor("minutes"),
    measure("goals"),
    ...minor("assists", "xg", "xa", "xt_p90", "action_value_p90", "net"),
    headline("xpar"),
  ];
  const twice = hasSources
    ? " A season that two sources cover is here twice, and their figures differ with what they record."
    : "";
  return section(
    "seasons",
    "Seasons",
    panel(
      12,
      "Every season in this report",
      table(columns, rows, { name: `${player_name} seasons` }),
      `The latest comes first.${twice}`,
    ),
  );
}
