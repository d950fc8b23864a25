// A player's statistics and ratings, as percentiles among others in the same role.

// For each group: the table that says why it is missing, and its measures.
const PROFILE = {
  Value: ["xpar", ["xpar", "xpar_p90", "action_value_p90"]],
  "Impact on chances": ["leviathan_ratings", ["net", "attack", "defence"]],
  Goalkeeping: ["shot_stopping", ["stopping_goals", "saves_p90"]],
  Shooting: ["shot_xg", ["npxg_p90", "shots_p90", "box_touches_p90", "finishing_goals"]],
  Creating: [
    "shot_xg",
    ["xa_p90", "key_passes_p90", "crosses_p90", "take_ons_won_p90", "got_indirect_p90"],
  ],
  "Moving the ball": [
    "passes",
    [
      "xt_p90",
      "completed_passes_p90",
      "progressive_passes_p90",
      "progressive_carries_p90",
      "losses_p90",
      "betweenness",
    ],
  ],
  Defending: [
    "actions",
    [
      "defending_value_p90",
      "tackles_p90",
      "interceptions_p90",
      "recoveries_p90",
      "clearances_p90",
      "ground_duels_won_p90",
      "aerial_duels_won_p90",
    ],
  ],
};
// What matters most in each role comes first.
const AT_THE_BACK = ["Defending", "Moving the ball", "Creating", "Shooting"];
const IN_MIDFIELD = ["Moving the ball", "Creating", "Defending", "Shooting"];
const UP_FRONT = ["Shooting", "Creating", "Moving the ball", "Defending"];
const GROUPS = {
  GK: ["Goalkeeping", "Moving the ball"],
  DF: AT_THE_BACK,
  MF: IN_MIDFIELD,
  FW: UP_FRONT,
};
const FEWEST_PEERS = 5;

const roleInWords = (role) =>
  role
    .replace(/_back$/, "-back")
    .replaceAll("_", " ")
    .replace(/midfield$/, "midfielder");

/**
 * The share of peers who do worse, with ties as half. Figures that read the same are ties, and
 * there is no percentile where half of the peers read the same as the player.
 */
function percentile(player, peers, column) {
  const read = (row) => Number(row[column.key].toFixed(column.digits));
  const values = having(peers, column.key).map(read);
  const ties = values.filter((value) => value === read(player)).length;
  if (!player.is_ranked || values.length < FEWEST_PEERS || 2 * ties >= values.length) return null;
  const below = values.filter((value) => value < read(player)).length;
  const stored = column.key.endsWith("_p90")
    ? player[column.key.replace(/p90$/, "percentile")]
    : null;
  const rank = stored ?? (100 * (below + ties / 2)) / values.length;
  return Math.round(column.isLowGood ? 100 - rank : rank);
}

function profile(player) {
  const { season, position, peer_group } = player;
  const peers = where(where(season.tables.players, "peer_group", peer_group), "is_ranked", true);
  const line = (column) => {
    const rank = percentile(player, peers, column);
    const track =
      rank != null &&
      h(
        `div.barred.percentile${rank < 50 ? ".is-low" : ""}`,
        bar("rank", { rank }, [0, 100]),
        h("span.value", fixed(rank)),
      );
    return h(
      "tr",
      h("td", { title: column.hint ?? "" }, column.label),
      h("td.number", cellOf(column, player)),
      h("td.number", track || NO_VALUE),
    );
  };
  const group = (title) => {
    const [source, keys] = PROFILE[title];
    const known = keys.filter((key) => player[key] != null).map((key) => line(measure(key)));
    const missing = () => h("tr", h("td", { colSpan: 3 }, season.shown(source, [])));
    return h(
      "tbody",
      h("tr", h("th.group", { colSpan: 3 }, title)),
      known.length ? known : missing(),
    );
  };
  const order = peer_group === "winger" ? UP_FRONT : (GROUPS[position] ?? IN_MIDFIELD);
  const groups = ["Value", ...order, "Impact on chances"];
  const isCompared = player.is_ranked && peers.length >= FEWEST_PEERS;
  const caution =
    !isCompared &&
    h(
      "p.notice",
      `Too little evidence for percentiles: ${counted(player.minutes, "minute")}, and ${counted(peers.length, "regular")} in the role to compare with.`,
    );
  const parts = XPAR_PARTS.filter((key) => player[key] != null).map((key) => ({
    part: MEASURES[key].label,
    points: player[key],
  }));
  const partColumns = [
    { key: "part", label: "Part" },
    { key: "points", label: "Points", digits: 1, isSigned: true, hasBar: true },
  ];
  return section(
    "profile",
    "Profile",
    panel(
      7,
      isCompared
        ? `Percentiles among ${peers.length} ${roleInWords(peer_group)}s`
        : "Rates and ratings",
      h("div", caution, h("table.profile", groups.map(group))),
      "A bar of 90 is better than 90% of the role's regulars in this league and season. A dash is a figure that too many of them share to rank. Small figures are 95% intervals.",
    ),
    h(
      "div.stack.span-5",
      panel(
        12,
        "Attack and defence",
        attackDefence(season, position, player.player_id),
        "Each dot is a regular in the same position. Up and to the right is better: more chances made, fewer allowed.",
      ),
      panel(
        12,
        "Where the points come from",
        season.shown("xpar", parts, (rows) => table(partColumns, rows)),
        "The parts add up to xPAR.",
      ),
      startingThreats(player),
      similar(player),
    ),
  );
}

function startingThreats({ season, own, player_id, got_reason, team_id }) {
  const columns = [
    { key: "role", label: "Role" },
    measure("minutes"),
    ...minor("got_direct_p90"),
    measure("got_indirect_p90"),
  ];
  const [place] = where(own.slots, "player_id", player_id);
  const ofThePlace =
    place &&
    h(
      "p.aside",
      "On ",
      season.teamLink(team_id),
      `'s page this player holds a place (${place.role}) that sets off ${fixed(place.got_indirect_p90, 1)} threats per 90, whoever fills it.`,
    );
  const ownStarts = season.shown(
    got_reason ? null : "got_players",
    where(own.player_slots, "player_id", player_id),
    (rows) => table(columns, rows, { sort: "minutes" }),
    got_reason ?? undefined,
  );
  return panel(
    12,
    "Starting threats, by role",
    place ? h("div", ownStarts, ofThePlace) : ownStarts,
    "Entries into the danger area per 90, from the player's own starts in each role.",
  );
}

function similar({ season, own, player_id, player_name }) {
  const rows = where(own.similar, "player_id", player_id);
  const columns = [
    {
      key: "similar_player_name",
      label: "Player",
      cell: (row) => {
        const key = [season.source, row.similar_league, row.similar_season].join("/");
        return anchor(
          address("player", key, row.similar_player_id, row.similar_team_id),
          row.similar_player_name,
        );
      },
    },
    { key: "similar_team_name", label: "Team" },
  ];
  return panel(
    12,
    "Similar players",
    season.shown(
      "similar_players",
      rows,
      () => table(columns, rows, { name: `${player_name} similar players` }),
      "too few minutes to judge a style by",
    ),
    "The most alike first, in role and style, which is not the same as alike in quality.",
  );
}
