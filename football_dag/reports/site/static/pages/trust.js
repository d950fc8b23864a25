// How far to trust a league-season: its data, its models against baselines, and its terms.

// The baseline of an interval's coverage, which is to be met and not beaten.
const NOMINAL = "nominal";

showPage(async () => {
  const season = await Season.open();
  const { matches, scores } = season.tables;
  const flawed = matches.filter((match) => match.status !== "ok" && match.is_played !== false);
  const verdicts = scores.map(verdictOf);
  const tested = verdicts.filter((verdict) => verdict && verdict !== "No interval");
  return {
    season,
    kicker: ["Trust · ", link("league", season.key, null, season.title)],
    title: "How far to trust these numbers",
    summary: "What was left out, and how each model did on matches that it had not seen.",
    tiles: tiles(
      ["Matches used", fixed(matches.filter(isUsed).length), `of ${fixed(matches.length)} listed`],
      ["Set aside", fixed(where(flawed, "status", "excluded").length)],
      ["Used with a flaw", fixed(where(flawed, "status", "warning").length)],
      [
        "Clearly beat the baseline",
        tested.length ? fixed(tested.filter((verdict) => verdict === "Better").length) : null,
        `of ${counted(tested.length, "comparison")}`,
      ],
    ),
    sections: [
      data(season, flawed),
      models(season),
      calibration(season),
      section("terms", "Credit and terms", panel(12, season.credit, h("p", season.terms))),
    ],
  };
});

function data(season, flawed) {
  const fixture = (match) =>
    [match.home_team_id, match.away_team_id]
      .map((id) => season.team(id)?.team_name ?? "?")
      .join(` ${scoreOf(match)} `);
  const columns = [
    { ...DATE_COLUMN, isMinor: true },
    {
      key: "fixture",
      label: "Match",
      text: fixture,
      cell: (match) =>
        isUsed(match) ? link("match", season.key, match.match_id, fixture(match)) : fixture(match),
    },
    { key: "match_id", label: "Id", isMinor: true },
    { key: "status", label: "Status", text: (match) => (isUsed(match) ? "Used" : "Set aside") },
    { key: "reason", label: "Why" },
  ];
  const reasons = [...new Set(season.tables.skipped.map((row) => row.reason))];
  const skipped = reasons.map((reason) => ({
    reason: capitalised(reason),
    tables: where(season.tables.skipped, "reason", reason)
      .map((row) => row.table)
      .join(", "),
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
        season.failed.length ? "What is missing" : "What this source cannot give",
        table(
          [
            { key: "reason", label: "Why" },
            { key: "tables", label: "Tables" },
          ],
          skipped,
        ),
      ),
  );
}

function verdictOf({
  baseline,
  baseline_value,
  difference_low,
  difference_high,
  is_higher_better,
}) {
  if (baseline_value == null || baseline === NOMINAL) return null;
  if (difference_low == null) return "No interval";
  if (difference_low <= 0 && difference_high >= 0) return "Not clear";
  return difference_low > 0 === is_higher_better ? "Better" : "Worse";
}

function models(season) {
  const { scores } = season.tables;
  const digitsFor = (row) => (Math.abs(row.value) >= 100 ? 1 : Math.abs(row.value) >= 1 ? 2 : 4);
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
  const badge = (verdict) =>
    verdict && h(`span.badge${{ Better: ".good", Worse: ".bad" }[verdict] ?? ""}`, verdict);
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
    { key: "verdict", label: "Verdict", text: verdictOf, cell: (row) => badge(verdictOf(row)) },
  ];
  const order = Object.keys(MODEL_NAMES);
  const place = (name) => (order.includes(name) ? order.indexOf(name) : order.indexOf("got_slots"));
  const names = [...new Set(scores.map((row) => row.model))].sort((a, b) => place(a) - place(b));
  const reading =
    "Better or worse means that the 95% interval on the difference excludes zero. A model fitted to several leagues is scored on all of them.";
  return section(
    "models",
    "Models against baselines",
    h("p.introduction", reading),
    names.length
      ? names.map((name) =>
          panel(
            12,
            MODEL_NAMES[name] ?? inWords(name),
            h("div.scores", table(columns, where(scores, "model", name))),
          ),
        )
      : panel(12, "Scores", season.shown("model_scores", [])),
  );
}

const MODEL_NAMES = {
  xg: "Expected goals (xG)",
  xt: "Expected threat (xT)",
  leviathan: "Impact on chances (Leviathan)",
  chemistry: "Chemistry predictions",
  got: "Generation of threat (GoT)",
  passing: "Pass forecasts",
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
  return section(
    "calibration",
    "Calibration",
    curve("Expected goals", "xg_calibration", "xg_calibration", "scoring rate"),
    curve("Chemistry", "chemistry_predictions", "chemistry_calibration", "JxT per 90"),
    curve("Pass forecasts", "pass_forecasts", "pass_calibration", "passes"),
  );
}
