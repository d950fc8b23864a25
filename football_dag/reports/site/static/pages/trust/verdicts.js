// A plain verdict on each rating that the pages show, against its strongest baseline.

// The baseline of an interval's coverage, which is to be met and not beaten.
const NOMINAL = "nominal";

const LINE_UP_TEST = [/^leviathan$/, /./, /line-up t/];
// Under the name that the pages use: the table that holds it, what the test asks, and which scores
// are that test, as patterns for their model, protocol and metric. Then any note.
const RATINGS = [
  [
    "xPAR",
    "xpar",
    "telling which of a team's elevens will do better",
    LINE_UP_TEST,
    "xPAR is Net, with finishing and saves, turned into points. It has no test of its own, so this is Net's.",
  ],
  ["Net", "leviathan_ratings", "telling which of a team's elevens will do better", LINE_UP_TEST],
  [
    "Attack and Defence",
    "leviathan_ratings",
    "foretelling a team's xG in later matches",
    [/^leviathan$/, /./, /RMSE/],
  ],
  [
    "Action value",
    "action_values",
    "telling when a goal is about to come",
    [/^action values$/, /./, /AUC/],
  ],
  [
    "Match forecasts",
    "match_forecasts",
    "foretelling results",
    [/^forecast$/, /./, /ranked probability/],
    "Strength and the projection rest on these.",
  ],
  [
    "xG",
    "shot_xg",
    "telling which shots score",
    [/^xg$/, /./, /log.loss/],
    "xA and expected points rest on it.",
  ],
  [
    "Finishing and Shot-stopping",
    "finishing",
    "telling which shots score",
    [/^finishing/, /./, /log.loss/],
  ],
  [
    "xT",
    "action_xt",
    "telling which possessions end in a goal",
    [/^xt$/, /./, /log.loss/],
    "JxT and the zone maps add it up.",
  ],
  [
    "Starts threats",
    "got_slots",
    "giving a player the same figure in other matches",
    [/^got$/, /within roles/, /got_indirect_p90/],
    "Circuits come from the same model.",
  ],
  [
    "Predicted JxT",
    "chemistry_predictions",
    "foretelling a pair's threat in other matches",
    [/^chemistry$/, /^clean/, /rmse/i],
  ],
  [
    "Pass forecasts",
    "pass_forecasts",
    "foretelling the passes between two starters",
    [/^passing$/, /starters/, /mse/i],
  ],
  [
    "Similar players",
    "similar_players",
    "telling a player from the rest by style alone",
    [/^similar$/, /./, /nearest ten/],
  ],
];

// Those whose own names mean nothing to a coach.
const BASELINES = {
  "plain Leviathan": "plus-minus alone",
  "first estimate, without trees": "a simple formula",
  "the same features, standardised": "comparing their statistics as they are",
  "pair's running mean": "the pair's average so far",
  "closing odds": "the bookmakers' closing odds",
};

const digitsFor = (row) => (Math.abs(row.value) >= 100 ? 1 : Math.abs(row.value) >= 1 ? 2 : 4);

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

const verdictBadge = (verdict) =>
  verdict && h(`span.badge${{ Better: ".good", Worse: ".bad" }[verdict] ?? ""}`, verdict);

/** Of a test's scores, the one whose baseline comes nearest to the model, or beats it by most. */
function strongest(scores, patterns) {
  const lead = (row) => (row.is_higher_better ? 1 : -1) * (row.value - row.baseline_value);
  return scores
    .filter(
      (row) =>
        verdictOf(row) &&
        ["model", "protocol", "metric"].every((key, i) => patterns[i].test(row[key])),
    )
    .sort((a, b) => lead(a) - lead(b))[0];
}

function verdictInWords(score, question) {
  if (!score)
    return "Not tested here: there are too few matches to hold some back. Treat it with caution.";
  const baseline = BASELINES[score.baseline] ?? `“${score.baseline.replaceAll("_", " ")}”`;
  const verdict = verdictOf(score);
  if (["Better", "Worse"].includes(verdict)) return `${verdict} than ${baseline} at ${question}.`;
  const isAhead = score.value > score.baseline_value === score.is_higher_better;
  return `${isAhead ? "Ahead of" : "Behind"} ${baseline} at ${question}, by a margin that may be chance.`;
}

function verdicts(season) {
  const { scores, skipped } = season.tables;
  const rows = RATINGS.filter(([, source]) => !where(skipped, "table", source).length).map(
    ([name, , question, patterns, note]) => {
      const score = strongest(scores, patterns);
      return {
        name,
        score,
        verdict: score ? verdictOf(score) : "Untested",
        said: [verdictInWords(score, question), note].filter(Boolean).join(" "),
      };
    },
  );
  const figures = ({ score }) =>
    score &&
    `${capitalised(
      score.metric
        .replace(/ of got_.*/, "")
        .replaceAll("_", " ")
        .replace(/\br?mse\b/, (name) => name.toUpperCase()),
    )}: ${[score.value, score.baseline_value].map((value) => fixed(value, digitsFor(score))).join(" against ")}; ${score.is_higher_better ? "higher" : "lower"} is better.`;
  const columns = [
    { key: "name", label: "Rating", cell: (row) => h("b", row.name) },
    { key: "verdict", label: "Verdict", cell: (row) => verdictBadge(row.verdict) },
    {
      key: "said",
      label: "Against its strongest baseline",
      cell: (row) => [row.said, h("small", figures(row))],
    },
  ];
  return section(
    "verdicts",
    "Verdicts",
    panel(
      12,
      "Does each rating beat a simpler way?",
      season.shown(
        "model_scores",
        rows,
        () => table(columns, rows),
        "this source allows no rating",
      ),
      "Better or worse means that the 95% interval on the difference excludes zero. Counts, such as goals and tackles, are the source's and need no test.",
    ),
  );
}
