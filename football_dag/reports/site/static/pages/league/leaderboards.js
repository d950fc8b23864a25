// One leaderboard for each model.

const BOARDS = {
  "Points added": {
    source: "xpar",
    columns: [...minor(...XPAR_PARTS, "xpar_p90"), headline("xpar")],
    reading:
      "xPAR is the league points that a player added over a replacement: one in the same role at the weakest teams. The band is the 95% interval: where bands overlap, the order is not settled.",
  },
  "Impact on chances": {
    source: "leviathan_ratings",
    columns: [...minor("attack", "defence"), headline("net")],
    reading:
      "Leviathan's xG per 90, with team-mates, opponents, manager, venue and score held equal. A defence below zero is good. Bands are 95% intervals.",
  },
  "Action value": {
    source: "action_values",
    columns: [
      ...minor("attacking_value_p90", "defending_value_p90", "action_value"),
      headline("action_value_p90"),
    ],
    reading:
      "What a player's passes, carries, shots, lost balls and balls won added to the expected goal difference. Finishing, penalties and saves count for nothing here.",
  },
  "Moving the ball": {
    source: "player_xt",
    columns: [...minor("centrality", "pass_xt_p90", "carry_xt_p90"), headline("xt_p90")],
    reading:
      "Expected threat (xT) is how much completed passes and carries in open play raised the chance of scoring, per 90 minutes.",
  },
  "Starting threats": {
    source: "got_players",
    why: "got_reason",
    columns: [
      { key: "got_role", label: "Role", isMinor: true },
      ...minor("got_direct_p90"),
      headline("got_indirect_p90"),
    ],
    reading:
      "Entries into the danger area per 90 that a player's touches set off (GoT), from their own starts in the most-played role. A team's page rates its places instead, whoever filled them. Bands are 95% intervals.",
  },
  Shooting: {
    source: "shot_xg",
    columns: [...minor("shots", "goals", "finishing_goals", "npxg_p90"), headline("xg")],
    reading:
      "xG is what an average finisher would score from the same shots. Finishing is the goals added to that, with luck shrunk away.",
  },
  Creating: {
    source: "shot_xg",
    columns: [...minor("assists", "key_passes_p90", "xa_p90"), headline("xa")],
    reading: "xA, expected assists, is the xG of the shots that a player's passes set up.",
  },
  Defending: {
    source: "actions",
    columns: [
      ...minor("interceptions_p90", "recoveries_p90", "aerial_duels_won_p90"),
      headline("tackles_p90"),
    ],
    reading: "Counts say how busy a defender is, and a side without the ball is busier.",
  },
  Goalkeeping: {
    source: "shot_stopping",
    columns: [...minor("shots_faced", "xg_faced", "goals_conceded"), headline("stopping_goals")],
    reading:
      "Goals kept out beyond an average keeper, with luck shrunk away. Bands are 95% intervals.",
  },
  Passing: {
    source: "passes",
    columns: [...minor("betweenness", "progressive_passes_p90"), headline("completed_passes_p90")],
    reading:
      "Completed passes per 90. Betweenness is the share of the quickest passing routes between team-mates that run through the player.",
  },
};

/** The regulars whom a leaderboard lacks, each with the reason. */
function unrated(season, rows, why) {
  const regulars = rows.filter((row) => row.minutes >= regularMinutes(season));
  const columns = [
    playerColumn(season),
    teamColumn(season, "team_id", "Team", { isMinor: true }),
    { key: why, label: "Why" },
  ];
  const summary = h(
    "summary",
    `${counted(regulars.length, "regular")} could not be rated: who, and why`,
  );
  return regulars.length > 0 && h("details", summary, table(columns, regulars));
}

function leaderboards(season) {
  const withTeam = (row) => ({ ...row, team_name: season.team(row.team_id)?.team_name });
  const options = { limit: 15, filters: true, isRanked: true, minutes: regularMinutes(season) };
  const board = (
    title,
    {
      source,
      columns,
      reading,
      why,
      rows = season.tables.players,
      who = [playerColumn(season), POSITION_COLUMN],
    },
  ) => {
    const sort = columns.at(-1).key;
    const all = [
      ...who,
      teamColumn(season, "team_id", "Team", { isMinor: true }),
      measure("minutes"),
      ...columns,
    ];
    return season.shown(source, having(rows, sort).map(withTeam), (rated) =>
      h(
        "div",
        table(all, rated, { ...options, sort, name: `${season.title} ${title}` }),
        why && unrated(season, having(rows, why).map(withTeam), why),
        h("p.reading", reading),
      ),
    );
  };
  const managers = {
    ...BOARDS["Impact on chances"],
    source: "manager_ratings",
    rows: season.tables.managers,
    who: [{ key: "manager_name", label: "Manager" }],
  };
  const isEmpty = ([, { columns, rows = season.tables.players }]) =>
    having(rows, columns.at(-1).key).length === 0;
  const boards = Object.entries({ ...BOARDS, Managers: managers }).sort(
    (a, b) => isEmpty(a) - isEmpty(b),
  );
  const views = Object.fromEntries(
    boards.map(([title, each]) => [title, () => board(title, each)]),
  );
  return section(
    "leaders",
    "Leaderboards",
    panel(12, "Choose a measure; click a heading to sort", tabs(views)),
  );
}
