// A team through time: what changed, its results, and what is to come.

const CHANGES = [
  "points",
  "goals_for",
  "goals_against",
  "xg_for",
  "xg_against",
  "set_piece_xg_for",
  "set_piece_xg_against",
  "xt_for",
  "xt_against",
  "possession",
  "field_tilt",
  "ppda",
  "crosses",
];
const A_MATCH = ["points", "xg_for", "xg_against"].map((key) => measure(key));

/** The two sets of matches that `changes` compares. */
function comparedOf({ isPart, own }) {
  const [now, rest] = ["now", "rest"].map((key) =>
    largest(own.changes, (row) => row[`${key}_matches`]),
  );
  return isPart ? [`these ${now}`, `the other ${rest}`] : [`the last ${now}`, `the ${rest} before`];
}

function changes(team) {
  const { season, own } = team;
  const rows = CHANGES.flatMap((key) => where(own.changes, "measure", key));
  const [now, rest] = comparedOf(team);
  const figures = (key, label) => ({
    key,
    label: capitalised(label),
    digits: 2,
    cell: (row) => formatted(MEASURES[row.measure], row[key]),
  });
  const verdict = (row) => (row.is_clear ? (row.now > row.rest ? "Higher" : "Lower") : "");
  const columns = [
    { key: "measure", label: "A match", text: (row) => MEASURES[row.measure].label },
    figures("now", now),
    figures("rest", rest),
    {
      key: "verdict",
      label: "Clearly",
      text: verdict,
      cell: (row) => row.is_clear && h("span.badge", verdict(row)),
    },
  ];
  const shapes = [
    { key: "formation", label: "Shape", text: (row) => formation(row.formation) },
    { key: "uses", label: "Matches", digits: 0 },
    {
      key: "uses_elsewhere",
      label: "In the rest",
      digits: 0,
      text: (row) => (team.isPart ? (row.uses_elsewhere ?? 0) : null),
    },
    ...A_MATCH,
  ];
  const managers = [
    { key: "manager_name", label: "Manager" },
    { ...DATE_COLUMN, label: "From", isMinor: true },
    measure("matches"),
    ...A_MATCH,
  ];
  const share = (key, label) => ({ key, label: capitalised(label), digits: 0, isShare: true });
  const selection = [playerColumn(season), share("now", now), share("rest", rest)];
  const beside = [
    own.shapes.length > 0 &&
      panel(12, "By starting shape", table(shapes, own.shapes), "Points and xG are per match."),
    own.managers.length > 1 &&
      panel(
        12,
        "By manager",
        table(managers, own.managers),
        "The latest comes first. Points and xG are per match.",
      ),
    own.selection.length > 0 &&
      panel(
        12,
        "Who plays more, and who less",
        table(selection, own.selection),
        "Shares of the minutes, where they moved by a third or more.",
      ),
  ].filter(Boolean);
  const span = rows.length && beside.length ? 6 : 12;
  const compared =
    rows.length > 0 &&
    panel(
      12,
      team.isPart ? "Against the rest of their season" : "Lately, against earlier",
      table(columns, rows, { name: `${team.team_name} ${season.season} changes` }),
      "A change is marked only when it is well beyond what their matches vary by anyway. Opponents are not allowed for.",
    );
  const stack = (panels) => panels.length > 0 && h(`div.stack.span-${span}`, panels);
  return !compared && !beside.length
    ? null
    : section("changes", "What changed", stack([compared].filter(Boolean)), stack(beside));
}

function form({ season, own, matches, chosen, team_name, is_thin, isPart }) {
  const fixture = [
    DATE_COLUMN,
    teamColumn(season, "opponent_id", "Opponent"),
    { key: "venue", label: "Venue", isMinor: true },
  ];
  const results = [
    ...fixture,
    { key: "outcome", label: "Result", cell: outcomeBadge },
    scoreColumn(season),
    ...minor("xg_for", "xg_against"),
  ];
  const forecasts = [
    ...fixture,
    chanceColumn("win_chance", "Win"),
    chanceColumn("forecast_draw", "Draw"),
    chanceColumn("loss_chance", "Lose"),
    { key: "forecast_for", label: "Goals for", digits: 1, isMinor: true },
    { key: "forecast_against", label: "Goals against", digits: 1, isMinor: true },
  ];
  const [coming, rated] = [comingOf(matches), having(chosen, "xg_for")];
  const hasStrength = own.strength.length > 1 && !is_thin;
  const name = `${team_name} ${season.season}`;
  return section(
    "matches",
    "Matches",
    coming.length > 0 &&
      panel(
        12,
        "To come",
        table(forecasts, coming, { limit: 3, name: `${name} forecasts` }),
        `Chances and expected goals are from ${team_name}'s side, on the matches played so far.`,
      ),
    season.hasPlayers &&
      panel(
        hasStrength ? 6 : 12,
        "Chances, match by match",
        season.shown("expected_results", rated, (rows) => figure(season, "form", { rows })),
        "The earliest match is on the left. Bars above the line are the chances that they made, and bars below it those that they allowed.",
      ),
    hasStrength &&
      panel(
        season.hasPlayers ? 6 : 12,
        "Strength through the season",
        figure(
          season,
          "trend",
          { rows: own.strength.map((row) => ({ ...row, number: row.round })) },
          { unit: "Goal difference a match", along: "Matches played" },
        ),
        "What the forecasts rest on: the goal difference to expect against an average side on neutral ground, with its interval.",
      ),
    panel(
      12,
      `${isPart ? "These matches" : "Results"}, the latest first`,
      season.shown(
        "fixtures",
        chosen.toReversed(),
        (rows) => table(results, rows, { limit: BRIEF ? 20 : 8, name: `${name} matches` }),
        "no match has been played",
      ),
      `Their goals come first, and a shoot-out counts as a draw.${season.hasPlayers && !BRIEF ? " A score opens that match's report." : ""}`,
    ),
  );
}
