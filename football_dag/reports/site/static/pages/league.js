// A league-season: its table, leaderboards, pairs and matches.

showPage(async () => {
  const season = await Season.open();
  const { teams, players, matches } = season.tables;
  const played = where(matches, "is_played", true);
  const regulars = players.filter((row) => row.minutes >= regularMinutes(season));
  const leader = (label, key, rows = regulars) => {
    const [top] = best(rows, key, 1);
    return [
      label,
      top && formatted(MEASURES[key], top[key]),
      top && season.playerLink(top.player_id, top.team_id),
    ];
  };
  const counts = [
    counted(teams.length, "team"),
    season.hasPlayers && counted(new Set(players.map((row) => row.player_id)).size, "player"),
    `${matchCount(played.length)} played`,
    matches.some(isComing) && `${fixed(matches.filter(isComing).length)} to come`,
  ];
  const isUneven = played.length > 0 && 2 * where(teams, "is_ranked", true).length < teams.length;
  const ofPlayers = season.hasPlayers ? [leaderboards, threatAndPairs, impact] : [];
  return {
    season,
    kicker: "League",
    title: season.title,
    summary: [listed(counts.filter(Boolean)), "."],
    tiles: tiles(
      [
        "Goals a match",
        played.length
          ? fixed((total(played, "home_goals") + total(played, "away_goals")) / played.length, 2)
          : null,
      ],
      ...(season.hasPlayers && !isUneven
        ? [
            leader("Most points added", "xpar"),
            leader("Most xG", "xg"),
            leader("Most xA", "xa"),
            leader("Most action value", "action_value"),
            leader("Most xT per 90", "xt_p90"),
          ]
        : []),
    ),
    notices: [
      isUneven &&
        "Too little evidence: most teams here have been seen in few matches. The lists say what happened in those, and do not rank a league.",
      lacking(season, matches),
      !season.hasPlayers && played.length > 0 && RESULTS_ONLY,
    ],
    sections: [standings, outlook, ...ofPlayers, results].map((part) => part(season)),
  };
});

function standings(season) {
  // A league's table leaves out its play-offs, which a team's own record counts.
  const teams = season.tables.teams.map((team) => ({
    ...team,
    ...where(season.tables.standings, "team_id", team.team_id)[0],
  }));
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
    {
      key: "strength",
      label: "Strength",
      digits: 2,
      isSigned: true,
      isMinor: true,
      hint: "The goal difference to expect against an average side",
      text: (team) => (team.is_ranked ? team.strength : null),
    },
    { key: "expected_points", label: "Expected", digits: 1 },
    { key: "luck", label: "Gap", digits: 1, isSigned: true, hint: "Points less expected points" },
  ];
  const reading = season.tables.standings.length
    ? `${ranked.length ? "Expected points replay each match from its chances; xG is per match. " : ""}Strength is the goal difference to expect against an average side now. Play-offs, deductions and head-to-head rules are left out.`
    : "Not a league table: results over all the listed matches, by three points for a win. A shoot-out counts as a draw.";
  return section(
    "table",
    "Table",
    panel(
      ranked.length ? 7 : 12,
      ranked.length ? "Results and chances" : "Results",
      season.shown("teams", teams, (rows) =>
        table(columns, rows, { name: `${season.title} table` }),
      ),
      reading,
    ),
    ranked.length > 0 &&
      panel(
        5,
        "Points won against points deserved",
        figure(season, "points", { rows: ranked }),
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
      text: (team) => team.formation && formation(team.formation),
    },
    ...minor("possession", "field_tilt"),
    measure("ppda", { label: "PPDA", isMinor: true }),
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
      season.shown("team_threat_zones", having(where(teams, "is_thin", false), "xt_for"), (rows) =>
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

const namedMatches = (season) =>
  season.tables.matches.map((match) => ({
    ...match,
    home_name: season.teamName(match.home_team_id),
    away_name: season.teamName(match.away_team_id),
  }));

function results(season) {
  const rows = namedMatches(season);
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
    scoreColumn(season),
    teamColumn(season, "away_team_id", "Away"),
    { key: "home_xg", label: "Home xG", digits: 2, isMinor: true },
    { key: "away_xg", label: "Away xG", digits: 2, isMinor: true },
    ...[
      ["home_win", "Home win"],
      ["draw", "Draw"],
      ["away_win", "Away win"],
    ].map(([key, label]) =>
      chanceColumn(`forecast_${key}`, label, {
        isMinor: true,
        hint: "As forecast before the match",
      }),
    ),
  ];
  const latestFirst = rows.filter((match) => !isComing(match)).reverse();
  return section(
    "matches",
    "Matches",
    panel(
      12,
      "Results, the latest first",
      season.shown("fixtures", latestFirst, () =>
        table(columns, latestFirst, { limit: 10, filters: true, name: `${season.title} matches` }),
      ),
      `Percentages are the forecast that could have been made before the match.${season.hasPlayers ? " A score opens its report." : ""}`,
    ),
  );
}
