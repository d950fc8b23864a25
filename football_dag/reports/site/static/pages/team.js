// A team, as an opposition report.

showPage(async () => {
  const season = await Season.open();
  const row = found(season.team(asked.get("id")), "team");
  const own = await season.load("team", row.team_id);
  const team = {
    ...row,
    season,
    own,
    squad: where(season.tables.players, "team_id", row.team_id),
    matches: matchesOf(season, row.team_id),
  };
  const ranked = (label, key, digits, sign = 1) => {
    const rivals = having(season.tables.teams, key);
    const place = 1 + rivals.filter((other) => sign * other[key] > sign * row[key]).length;
    return [label, fixed(row[key], digits), `${ordinal(place)} best of ${rivals.length}`];
  };
  const record = row.played
    ? `Won ${row.won}, drawn ${row.drawn}, lost ${row.lost}. Scored ${row.goals_for}, conceded ${row.goals_against}.`
    : "No match played yet.";
  return {
    season,
    kicker: ["Opposition report · ", link("league", season.key, null, season.title)],
    title: row.team_name,
    summary: record,
    tiles: tiles(
      [
        "Place",
        row.rank && ordinal(row.rank),
        row.rank && `${ordinal(row.expected_rank)} by chances`,
      ],
      ["Points", fixed(row.points), `${fixed(row.expected_points, 1)} expected`],
      ranked("xG for, a match", "xg_for", 2),
      ranked("xG against, a match", "xg_against", 2, -1),
      ranked("xT created, a match", "xt_for", 2),
      ranked("xT conceded, a match", "xt_against", 2, -1),
    ),
    sections: [briefing, threat, shooting, circuits, partnerships, squad, form].map((part) =>
      part(team),
    ),
  };
});

/** The team's matches, each seen from its side. */
function matchesOf(season, id) {
  return season.tables.matches
    .filter((match) => match.home_team_id === id || match.away_team_id === id)
    .map((match) => {
      const [us, them] = match.home_team_id === id ? ["home", "away"] : ["away", "home"];
      const [opponent_id, scored, conceded] = [
        match[`${them}_team_id`],
        match[`${us}_goals`],
        match[`${them}_goals`],
      ];
      return {
        ...match,
        opponent_id,
        venue: match.is_neutral ? "Neutral" : capitalised(us),
        outcome: match.is_played ? "LDW"[1 + Math.sign(scored - conceded)] : null,
        score: match.is_played ? `${scored}–${conceded}` : "to play",
        label: `${season.team(opponent_id)?.team_name}, ${scored}–${conceded}`,
        xg_for: match[`${us}_xg`],
        xg_against: match[`${them}_xg`],
      };
    });
}

function briefing(team) {
  const points = findings(team).map(([topic, ...sentence]) => h("li", h("b", topic), sentence));
  return (
    points.length > 0 &&
    section("briefing", "Briefing", panel(12, "What to know first", h("ul.findings", points)))
  );
}

function squad({ season, squad, team_name }) {
  const columns = [
    playerColumn(season),
    POSITION_COLUMN,
    ...minor("matches"),
    measure("minutes"),
    ...minor("goals", "xg", "passes_p90", "xt_p90", "got_indirect_p90", "net"),
    headline("xpar"),
  ];
  return section(
    "squad",
    "Squad",
    panel(
      12,
      "Every player, by every model",
      season.shown("stints", squad, (rows) =>
        table(columns, rows, {
          sort: "minutes",
          limit: 22,
          filters: true,
          name: `${team_name} squad`,
        }),
      ),
      "Net is the effect on xG difference per 90, and xPAR the league points added over a replacement; small figures are 95% intervals. Rates from few minutes are unreliable.",
    ),
  );
}

function form({ season, matches, team_name }) {
  const columns = [
    DATE_COLUMN,
    teamColumn(season, "opponent_id", "Opponent"),
    { key: "venue", label: "Venue", isMinor: true },
    { key: "outcome", label: "Result", cell: outcomeBadge },
    {
      key: "score",
      label: "Score",
      cell: (match) => matchLink(season, match, h("b", match.score)),
    },
    { key: "xg_for", label: "xG for", digits: 2, isMinor: true },
    { key: "xg_against", label: "xG against", digits: 2, isMinor: true, isLowGood: true },
  ];
  const latestFirst = [...having(matches, "outcome").reverse(), ...where(matches, "outcome", null)];
  return section(
    "matches",
    "Matches",
    panel(
      12,
      "Chances, match by match",
      season.shown("expected_results", having(matches, "xg_for"), (rows) =>
        figure(season, "form", { rows }),
      ),
      "The earliest match is on the left. Bars above the line are the chances that they made, and bars below it those that they allowed.",
    ),
    panel(
      12,
      "Results, the latest first",
      season.shown("fixtures", latestFirst, (rows) =>
        table(columns, rows, { limit: 8, name: `${team_name} matches` }),
      ),
      "Their goals come first. A score opens that match's report, with the moments to find on video.",
    ),
  );
}
