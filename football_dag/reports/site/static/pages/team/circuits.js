// How touches lead to threat, by place in the team. A place bears its present holder's name.

const THREAT = {
  node: 12,
  x: 97,
  y: 34,
  got_indirect: 1,
  label: "Threat",
  name: "The ball reaches the danger area",
};
// A player's own page has a figure from his own starts, under another name.
const PLACE_COLUMNS = [
  measure("got_direct_p90", { label: "Final ball from the place", isMinor: true }),
  measure("got_indirect_p90", { label: "Threats from the place", hasBar: true }),
];

const shapesInWords = (shapes) =>
  listed(shapes.map((row) => `${formation(row.formation)} (${row.uses})`)).join("");

/** Says so where the place's usual holder has dropped out of the side. */
const standIn = (season, slot) =>
  season.absent.has(slot.usual_id) && `in place of ${season.playerName(slot.usual_id)}`;

function circuits({ season, own, got_reason }) {
  const shown = (make) =>
    season.shown(got_reason ? null : "got_slots", own.slots, make, got_reason ?? undefined);
  if (!own.slots.length)
    return section("circuits", "Circuits", panel(12, "Who starts their danger", shown()));
  const asNode = (slot) => ({
    ...slot,
    name: slot.player_id ? null : slot.role,
    value: slot.got_indirect_p90,
  });
  const nodes = [...own.slots.map(asNode), THREAT];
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
  const chainColumns = [
    { key: "chain", label: "Circuit", text: (row) => row.slots.map(label).join(" → ") },
    { key: "threats_p90", label: "Threats per 90", digits: 2, hasBar: true },
  ];
  const slotColumns = [
    { key: "role", label: "Place", text: (row) => capitalised(row.role) },
    {
      ...playerColumn(season, "player_id", "Held by"),
      cell: (row) => [
        row.player_id ? season.playerLink(row.player_id) : "Nobody yet",
        h("small", standIn(season, row)),
      ],
    },
    ...PLACE_COLUMNS,
  ];
  const shapes = where(own.shapes, "is_in_circuits", true);
  return section(
    "circuits",
    "Circuits",
    h(
      "p.introduction",
      `From their matches in ${shapesInWords(shapes)}${shapes.length > 1 ? ", shapes alike enough to count together" : ""}. Figures are for each place, whoever filled it. It is named after the player still in the side who filled it longest.`,
    ),
    panel(
      6,
      "How touches lead to threat",
      network(season, nodes, links, {}, "flow"),
      "A thicker arrow carries more threats per 90, and a larger disc starts more; orange is the final ball.",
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
      "Read along a row: how many touches by each team-mate, and how many threats, one touch in that place sets off.",
    ),
    panel(
      7,
      "Who starts their danger",
      table(slotColumns, own.slots, { sort: "got_indirect_p90" }),
      "A threat is the ball reaching the danger area. Per 90: threats set off by the final ball, and by any route. Bands are 95% intervals.",
    ),
    panel(
      5,
      "Main circuits",
      season.shown("got_circuits", own.circuits, (rows) =>
        table(chainColumns, rows, { sort: "threats_p90" }),
      ),
      "The chains of touches that most often end in a threat: the lanes to close first.",
    ),
  );
}
