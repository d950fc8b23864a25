// A league-season: its table, leaderboards, pairs and matches.

showPage(async () => {
  const season = await Season.open();
  const { teams, players, matches } = season.tables;
  const used = matches.filter(isUsed);
  const leader = (label, key) => {
    const [top] = best(
      players.filter((row) => row.minutes >= regularMinutes(season)),
      key,
      1,
    );
    return [
      label,
      top && formatted(MEASURES[key], top[key]),
      top && season.playerLink(top.player_id),
    ];
  };
  return {
    season,
    kicker: "League",
    title: season.title,
    summary: `${counted(teams.length, "team")}, ${counted(new Set(players.map((row) => row.player_id)).size, "player")} and ${counted(used.length, "match", "matches")} analysed.`,
    tiles: tiles(
      [
        "Goals a match",
        used.length
          ? fixed((total(used, "home_goals") + total(used, "away_goals")) / used.length, 2)
          : null,
      ],
      leader("Most points added", "xpar"),
      leader("Most xG", "xg"),
      leader("Most xT per 90", "xt_p90"),
      leader("Starts most threats", "got_indirect_p90"),
      leader("Most passes per 90", "passes_p90"),
    ),
    sections: [
      standings(season),
      leaderboards(season),
      threatAndPairs(season),
      impact(season),
      results(season),
    ],
  };
});

function standings(season) {
  const { teams } = season.tables;
  const ranked = having(teams, "expected_points");
  const columns = [
    { key: "rank", label: "#", digits: 0, isLowGood: true },
    teamColumn(season),
    { key: "played", label: "P", digits: 0, hint: "Played" },
    { key: "won", label: "W", digits: 0, isMinor: true, hint: "Won" },
    { key: "drawn", label: "D", digits: 0, isMinor: true, hint: "Drawn" },
    { key: "lost", label: "L", digits: 0, isMinor: true, hint: "Lost" },
    { key: "goals_for", label: "GF", digits: 0, isMinor: true, hint: "Goals for" },
    {
      key: "goals_against",
      label: "GA",
      digits: 0,
      isMinor: true,
      isLowGood: true,
      hint: "Goals against",
    },
    { key: "xg_for", label: "xG for", digits: 2, isMinor: ranked.length > 0, hint: "Per match" },
    {
      key: "xg_against",
      label: "xG against",
      digits: 2,
      isMinor: ranked.length > 0,
      isLowGood: true,
      hint: "Per match",
    },
    { key: "points", label: "Points", digits: 0 },
    { key: "expected_points", label: "Expected", digits: 1 },
    { key: "luck", label: "Gap", digits: 1, isSigned: true, hint: "Points less expected points" },
  ];
  const reading = ranked.length
    ? "Expected points replay each match from its chances; xG is per match. Deductions and head-to-head rules are not applied."
    : "Results over all the listed matches, by three points for a win; a shoot-out counts as a draw.";
  return section(
    "table",
    "Table",
    panel(
      ranked.length ? 7 : 12,
      "Results and chances",
      season.shown("teams", teams, (rows) =>
        table(columns, rows, { name: `${season.title} table` }),
      ),
      reading,
    ),
    panel(
      ranked.length ? 5 : 12,
      "Points won against points deserved",
      season.shown("expected_table", ranked, (rows) => figure(season, "points", { rows })),
      "A circle to the right of its diamond means more points than the chances deserved: good finishing, good keeping or luck.",
    ),
  );
}

function threatAndPairs(season) {
  const { surface, pairs, teams } = season.tables;
  const named = pairs.map((pair) => ({
    ...pair,
    a_name: season.playerName(pair.player_a_id),
    b_name: season.playerName(pair.player_b_id),
    team_name: season.team(pair.team_id)?.team_name,
  }));
  const pairList = [
    ...pairColumns(season),
    teamColumn(season, "team_id", "Team", { isMinor: true }),
    ...minor("shared_minutes"),
    headline("jxt_p90"),
  ];
  const pairOptions = {
    sort: "jxt_p90",
    limit: 10,
    filters: true,
    isRanked: true,
    minutes: regularMinutes(season),
    name: `${season.title} pairs`,
  };
  const teamList = [
    teamColumn(season),
    {
      key: "formation",
      label: teams.some((team) => team.is_formation_inferred) ? "Inferred shape" : "Usual shape",
      isMinor: true,
      text: (team) => team.formation && [...team.formation].join("–"),
    },
    { key: "passes", label: "Passes", digits: 0, isMinor: true },
    { key: "xt_for", label: "xT created", digits: 2, hasBar: true },
    { key: "xt_against", label: "xT conceded", digits: 2, hasBar: true, isLowGood: true },
    {
      key: "threats_p90",
      label: "Threats",
      digits: 1,
      isMinor: true,
      hint: "Entries into the danger area",
    },
    {
      key: "got_direct",
      label: "Direct GoT",
      digits: 2,
      isMinor: true,
      hasBar: true,
      hasInterval: true,
    },
  ];
  return section(
    "threat",
    "Threat and chemistry",
    panel(
      5,
      "Where the ball is dangerous",
      season.shown("xt_grid", surface, (rows) => figure(season, "surface", { rows })),
      "Attacking to the right. Darker is a higher chance of scoring before the ball is lost; a move from light to dark adds threat.",
    ),
    panel(
      7,
      "Best pairs",
      season.shown("jxt_pairs", named, (rows) => table(pairList, rows, pairOptions)),
      "Joint threat (JxT) is the xT that two team-mates add while the ball goes between them, per 90 minutes together.",
    ),
    panel(
      12,
      "Teams by threat",
      season.shown("team_threat_zones", having(teams, "xt_for"), (rows) =>
        table(teamList, rows, {
          sort: "xt_for",
          limit: 10,
          isRanked: true,
          name: `${season.title} threat`,
        }),
      ),
      "Per 90 minutes. Direct GoT adds up, over the eleven, the threats that one touch sets off: how sharp a team is, however much ball it has.",
    ),
  );
}

function impact(season) {
  const reading =
    "Each dot is a regular. Up and to the right is better: more chances made, fewer allowed. The best net rating is named.";
  const positions = Object.keys(POSITIONS).filter(
    (key) => where(having(season.tables.players, "net"), "position", key).length,
  );
  const panels = positions.length
    ? positions.map((key) =>
        panel(3, capitalised(POSITIONS[key]), attackDefence(season, key), reading),
      )
    : panel(12, "All players", attackDefence(season), reading);
  return section("impact", "Attack and defence", panels);
}

function results(season) {
  const name = (id) => season.team(id)?.team_name;
  const rows = season.tables.matches.map((match) => ({
    ...match,
    home_name: name(match.home_team_id),
    away_name: name(match.away_team_id),
  }));
  const columns = [
    DATE_COLUMN,
    {
      key: "stage",
      label: "Stage",
      isMinor: true,
      text: (match) =>
        rows.some((other) => other.stage !== match.stage) ? inWords(match.stage ?? "") : null,
    },
    teamColumn(season, "home_team_id", "Home"),
    {
      key: "score",
      label: "Score",
      text: scoreOf,
      cell: (match) => matchLink(season, match, h("b", scoreOf(match))),
    },
    teamColumn(season, "away_team_id", "Away"),
    { key: "home_xg", label: "Home xG", digits: 2, isMinor: true },
    { key: "away_xg", label: "Away xG", digits: 2, isMinor: true },
  ];
  const latestFirst = [
    ...where(rows, "is_played", true).reverse(),
    ...rows.filter((match) => !match.is_played),
  ];
  return section(
    "matches",
    "Matches",
    panel(
      12,
      "Results, the latest first",
      season.shown("fixtures", latestFirst, () =>
        table(columns, latestFirst, { limit: 10, filters: true, name: `${season.title} matches` }),
      ),
      "A score opens that match's report.",
    ),
  );
}
