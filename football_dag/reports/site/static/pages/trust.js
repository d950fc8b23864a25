// How far to trust a league-season: its data, its models against baselines, and its terms.

showPage(async () => {
  const season = await Season.open();
  const { matches } = season.tables;
  const played = matches.filter(
    (match) => match.is_played !== false || match.status === "excluded",
  );
  const flawed = played.filter((match) => match.status !== "ok");
  return {
    season,
    kicker: ["Trust · ", link("league", season.key, null, season.title)],
    title: "How far to trust these numbers",
    summary:
      "How each rating did on matches outside its fit, and what was left out. On the open data, some constants were chosen with these matches in view.",
    tiles: tiles(
      ["Matches used", fixed(matches.filter(isUsed).length), `of ${fixed(played.length)} played`],
      ["Set aside", fixed(where(flawed, "status", "excluded").length)],
      ["Used with a flaw", fixed(where(flawed, "status", "warning").length)],
    ),
    sections: [
      verdicts(season),
      data(season, flawed),
      calibration(season),
      models(season),
      section("terms", "Credit and terms", panel(12, season.credit, h("p", season.terms))),
    ],
  };
});

// What a reader misses when a table is missing.
const FEATURES = {
  shots: "shots",
  shot_xg: "xG",
  actions: "on-ball counts",
  action_values: "action value",
  action_xt: "xT",
  passes: "passing networks",
  jxt_pairs: "JxT",
  got_slots: "circuits",
  got_players: "players' threats started",
  leviathan_ratings: "impact on chances",
  manager_ratings: "managers' ratings",
  xpar: "xPAR",
  expected_table: "expected points",
  best_elevens: "best elevens",
  similar_players: "similar players",
  pass_forecasts: "pass forecasts",
  match_forecasts: "match forecasts",
  season_projection: "the projection",
  cards: "cards",
};

function data(season, flawed) {
  const fixture = (match) => fixtureOf(season, match);
  const columns = [
    { ...DATE_COLUMN, isMinor: true },
    {
      key: "fixture",
      label: "Match",
      text: fixture,
      cell: (match) => (isUsed(match) ? matchLink(season, match, fixture(match)) : fixture(match)),
    },
    { key: "match_id", label: "Id", isMinor: true },
    { key: "status", label: "Status", text: (match) => (isUsed(match) ? "Used" : "Set aside") },
    { key: "reason", label: "Why" },
  ];
  const missed = season.tables.skipped.filter((row) => row.table in FEATURES);
  const skipped = [...Map.groupBy(missed, (row) => row.reason)].map(([reason, rows]) => ({
    reason: capitalised(reason),
    features: capitalised(listed(rows.map((row) => FEATURES[row.table])).join("")).replace(
      /^X/,
      "x",
    ),
  }));
  return section(
    "data",
    "Data",
    panel(
      12,
      "Matches set aside, or used with a flaw",
      flawed.length
        ? table(columns, flawed, { limit: 15, name: `${season.title} match quality` })
        : season.shown("match_quality", where(season.tables.matches, "status", "ok"), () =>
            absent("None: every match that was played passed its checks."),
          ),
      "A match that is set aside counts in the table, and in no model.",
    ),
    skipped.length > 0 &&
      panel(
        12,
        "What is missing",
        table(
          [
            { key: "features", label: "What" },
            { key: "reason", label: "Why" },
          ],
          skipped,
        ),
      ),
  );
}

function models(season) {
  const { scores } = season.tables;
  const number = (key) => (row) => fixed(row[key], digitsFor(row));
  const gap = (row) => (row.baseline_value == null ? null : row.value - row.baseline_value);
  const interval = (row) =>
    row.difference_low != null &&
    h(
      "small",
      [row.difference_low, row.difference_high]
        .map((end) => signed(end, digitsFor(row)))
        .join(" to "),
    );
  const aim = (row) =>
    row.baseline === NOMINAL ? "nearer" : row.is_higher_better ? "higher" : "lower";
  const columns = [
    {
      key: "metric",
      label: "Measure and test",
      text: (row) => `${row.metric}: ${row.protocol}`,
      cell: (row) => [
        row.metric.replaceAll("_", " ").replace(/\br?mse\b/, (name) => name.toUpperCase()),
        ` (${aim(row)} is better)`,
        h("small", row.protocol),
      ],
    },
    { key: "baseline", label: "Against", text: (row) => row.baseline.replaceAll("_", " ") },
    { key: "n", label: "Cases", digits: 0, isMinor: true },
    { key: "value", label: "Model", digits: 4, cell: number("value") },
    {
      key: "baseline_value",
      label: "Baseline",
      digits: 4,
      isMinor: true,
      cell: number("baseline_value"),
    },
    {
      key: "gap",
      label: "Difference",
      digits: 4,
      isMinor: true,
      text: gap,
      cell: (row) => [signed(gap(row), digitsFor(row)), interval(row)],
    },
    {
      key: "verdict",
      label: "Verdict",
      text: verdictOf,
      cell: (row) => verdictBadge(verdictOf(row)),
    },
  ];
  const folded = ([model, rows]) =>
    h(
      "details",
      h("summary", MODEL_NAMES[model] ?? inWords(model)),
      h("div.scores", table(columns, rows)),
    );
  return section(
    "models",
    "Every score",
    panel(
      12,
      "Each model against each of its baselines",
      season.shown("model_scores", scores, () =>
        h("div", [...Map.groupBy(scores, (row) => row.model)].map(folded)),
      ),
      "Better or worse means that the 95% interval on the difference excludes zero. A model fitted to several leagues is scored on all of them.",
    ),
  );
}

const MODEL_NAMES = {
  xg: "Expected goals (xG)",
  xt: "Expected threat (xT)",
  leviathan: "Impact on chances (Leviathan)",
  chemistry: "Chemistry predictions",
  got: "Generation of threat (GoT)",
  passing: "Pass forecasts",
  forecast: "Match forecasts",
  similar: "Similar players",
  "action values": "Action value",
  got_slots: "Formations inferred from positions",
  passing_linear_shared: "For comparison only: a linear pass model",
  passing_linear_per_team: "For comparison only: a linear pass model for each team",
};

function calibration(season) {
  const curve = (title, source, name, unit) =>
    panel(
      4,
      title,
      season.shown(source, season.tables[name], (rows) =>
        figure(season, "calibration", { rows }, { unit }),
      ),
      "Cases are grouped by prediction. Dots on the dashed line are predictions that came true on average; bars are 95% intervals.",
    );
  return (
    season.hasPlayers &&
    section(
      "calibration",
      "Calibration",
      curve("Expected goals", "xg_calibration", "xg_calibration", "scoring rate"),
      curve("Chemistry", "chemistry_predictions", "chemistry_calibration", "JxT per 90"),
      curve("Pass forecasts", "pass_forecasts", "pass_calibration", "passes"),
    )
  );
}
