// Every model's view of a player, as percentiles among others in the same position.

const PROFILE = {
  Value: ["xpar", "xpar_p90"],
  "Impact on chances": ["net", "attack", "defence", "raw_xg_for_p90", "raw_xg_against_p90"],
  "Moving the ball": ["xt_p90", "pass_xt_p90", "carry_xt_p90", "centrality"],
  "Starting threats": ["got_indirect_p90", "got_direct_p90"],
  Shooting: ["xg_p90", "finishing_goals", "stopping_goals"],
  Passing: ["passes_p90", "betweenness"],
};
const SOURCES = {
  Value: "xpar",
  "Impact on chances": "leviathan_ratings",
  "Moving the ball": "player_xt",
  "Starting threats": "got_players",
  Shooting: "shot_xg",
  Passing: "passes",
};
const FEWEST_PEERS = 5;

/** The share of peers who do worse, counting ties as half. */
function percentile(player, peers, column) {
  const values = having(peers, column.key).map((row) => row[column.key]);
  if (values.length < FEWEST_PEERS) return null;
  const sign = column.isLowGood ? -1 : 1;
  const beaten = values.reduce(
    (sum, value) => sum + (1 + sign * Math.sign(player[column.key] - value)) / 2,
    0,
  );
  return Math.round((100 * beaten) / values.length);
}

function profile(player) {
  const { season, position } = player;
  const least = regularMinutes(season);
  const peers = where(season.tables.players, "position", position).filter(
    (row) => row.minutes >= least,
  );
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
      h("td", column.label, h("small.minor", column.hint)),
      h("td.number", cellOf(column, player)),
      h("td.number", track || NO_VALUE),
    );
  };
  const group = ([title, keys]) => {
    const known = keys.filter((key) => player[key] != null).map((key) => line(measure(key)));
    const reason = title === "Starting threats" ? player.got_reason : null;
    const missing = () =>
      h("tr", h("td", { colSpan: 3 }, season.shown(SOURCES[title], [], null, reason ?? undefined)));
    return h(
      "tbody",
      h("tr", h("th.group", { colSpan: 3 }, title)),
      known.length ? known : missing(),
    );
  };
  const caution =
    player.minutes < least &&
    h("p.notice", `Only ${counted(player.minutes, "minute")}: these rates say little yet.`);
  const among = `${fixed(peers.length)} ${POSITIONS[position] ?? "players"} with ${fixed(least)} minutes`;
  const slots = where(player.own.player_slots, "player_id", player.player_id);
  const slotColumns = [
    { key: "role", label: "Role" },
    measure("minutes"),
    ...minor("got_direct_p90"),
    measure("got_indirect_p90"),
  ];
  const parts = ["xpar_play", "xpar_finishing", "xpar_stopping"]
    .filter((key) => player[key] != null)
    .map((key) => ({ part: MEASURES[key].label, points: player[key] }));
  const partColumns = [
    { key: "part", label: "Part" },
    { key: "points", label: "Points", digits: 1, isSigned: true, hasBar: true },
  ];
  return section(
    "profile",
    "Profile",
    panel(
      7,
      `Percentiles among ${among}`,
      h("div", caution, h("table", Object.entries(PROFILE).map(group))),
      "A bar of 90 is better than 90% of them in this league and season. Small figures are 95% intervals.",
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
        "The three parts add up to xPAR.",
      ),
      panel(
        12,
        "Starting threats, by role",
        season.shown(
          "got_players",
          slots,
          (rows) => table(slotColumns, rows, { sort: "got_indirect_p90" }),
          player.got_reason ?? undefined,
        ),
        "Per 90, from the matches started in each role. The top row is the role that brings most.",
      ),
    ),
  );
}
