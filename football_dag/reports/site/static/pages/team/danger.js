// Where a team's danger comes from, and where it is in danger itself.

const SITUATIONS = {
  open_play: "Open play",
  corner: "Corners",
  set_piece: "Other set pieces",
  free_kick: "Direct free kicks",
  penalty: "Penalties",
};

function threat({ season, own }) {
  const map = (key) =>
    season.shown("team_threat_zones", own.zones, (zones) => {
      const place = (row) => zone(row, key === "conceded");
      const rows = zones.map((row) => ({ ...place(row), value: row[key], league: row.league }));
      const reach = Math.max(
        0.03,
        largest(rows, (row) => Math.abs(row.value - row.league)),
      );
      return figure(season, "zones", { rows }, { reach });
    });
  return section(
    "threat",
    "Threat",
    panel(
      6,
      "Where they create it",
      map("created"),
      "They attack to the right, with their left wing at the top. Orange zones are where their passes and carries add more threat than the league's average side does; a figure gives that gap as a share.",
    ),
    panel(
      6,
      "Where they concede it",
      map("conceded"),
      "They defend the goal on the left, with their left side at the top. Orange zones are where opponents get more threat than usual: the places to attack from.",
    ),
  );
}

function shooting({ season, own, team_id }) {
  const [taken, faced] = [true, false].map((isOwn) =>
    own.shots.filter((shot) => (shot.team_id === team_id) === isOwn),
  );
  const situations = (shots) =>
    ["open_play", "corner", "set_piece", "free_kick", "penalty"]
      .map((key) => [key, where(shots, "situation", key)])
      .filter(([, some]) => some.length)
      .map(([key, some]) => ({
        situation: SITUATIONS[key],
        shots: some.length,
        goals: total(some, "is_goal"),
        xg: having(some, "xg").length ? total(some, "capped_xg") : null,
      }));
  const columns = [
    { key: "situation", label: "From" },
    measure("shots"),
    measure("goals"),
    headline("xg"),
  ];
  const map = (shots, params) =>
    season.shown("shots", shots, () =>
      h("div", shotMap(season, shots, params), table(columns, situations(shots))),
    );
  return section(
    "shots",
    "Shots",
    panel(6, "Taken", map(taken), SHOT_READING),
    panel(
      6,
      "Faced",
      map(faced, { colour: ORANGE }),
      "The same for their opponents, whose right wing is this team's left side.",
    ),
  );
}

function circuits({ season, own, got_reason, got_matches }) {
  const shown = (make) => season.shown("got_slots", own.slots, make, got_reason ?? undefined);
  if (!own.slots.length)
    return section("circuits", "Circuits", panel(12, "Who starts their danger", shown()));
  const THREAT = {
    node: 12,
    x: 97,
    y: 34,
    got_indirect: 1,
    label: "Threat",
    name: "The ball reaches the danger area",
  };
  const nodes = [...own.slots.map((slot) => ({ ...slot, value: slot.got_indirect_p90 })), THREAT];
  const node = (slot) => where(nodes, "node", slot)[0];
  const label = (slot) => node(slot).label;
  // The touches that a link sets off, times the threats that each of those goes on to set off.
  const links = own.branching
    .filter((each) => each.source !== THREAT.node)
    .map((each) => ({ ...each, value: each.events_p90 * node(each.target).got_indirect }));
  const cells = own.branching.map((each) => ({
    row: each.source,
    column: each.target,
    row_label: label(each.source),
    column_label: label(each.target),
    value: each.weight,
  }));
  const chains = own.circuits.map((each) => ({
    ...each,
    chain: JSON.parse(each.slots).map(label).join(" → "),
  }));
  const chainColumns = [
    { key: "chain", label: "Circuit" },
    { key: "threats_p90", label: "Threats per 90", digits: 2, hasBar: true },
  ];
  const slotColumns = [
    playerColumn(season),
    { key: "role", label: "Role", isMinor: true },
    measure("got_direct_p90"),
    headline("got_indirect_p90"),
  ];
  return section(
    "circuits",
    "Circuits",
    panel(
      6,
      "How touches lead to threat",
      network(season, nodes, links, {}, "flow"),
      `From ${counted(got_matches, "match", "matches")} in their usual shape. A thicker arrow carries more threats per 90, and a larger disc starts more; orange is the final ball. Each place bears the name of its main holder.`,
    ),
    panel(
      6,
      "Branching matrix",
      figure(
        season,
        "matrix",
        { rows: cells },
        { unit: "Touches or threats set off by one touch" },
      ),
      "Read along a row: how many touches by each team-mate, and how many threats, one touch by that player sets off.",
    ),
    panel(
      7,
      "Who starts their danger",
      table(slotColumns, own.slots, { sort: "got_indirect_p90" }),
      "A threat is the ball reaching the danger area. Per 90, for each place in the team, whoever filled it: threats set off by the final ball, and by any route. Bands are 95% intervals.",
    ),
    panel(
      5,
      "Main circuits",
      season.shown("got_circuits", chains, (rows) =>
        table(chainColumns, rows, { sort: "threats_p90" }),
      ),
      "The chains of touches that most often end in a threat: the lanes to close first.",
    ),
  );
}
