// Who plays with whom: passes, chemistry and time together.

const regularPairs = ({ own, regular_minutes }) =>
  having(own.pairs, "jxt_p90").filter((pair) => pair.shared_minutes >= regular_minutes);

function partnerships(team) {
  const { season, own } = team;
  const pairs = regularPairs(team);
  const columns = [
    ...pairColumns(season),
    ...minor("shared_minutes", "predicted_jxt_p90"),
    headline("jxt_p90"),
  ];
  const among = (source, key, params) =>
    season.shown(source, linksAmong(own.regulars, own.pairs, key), (links) =>
      h(
        "div",
        h("p.lead", "The eleven with most minutes"),
        network(season, sizedByLinks(own.regulars, links), links, params),
      ),
    );
  return section(
    "partnerships",
    "Partnerships",
    panel(
      4,
      "Passing network",
      among("passes", "passes_p90"),
      `${placesReading(season)} A thicker line is more passes per 90 together; the strongest 24 are drawn.`,
    ),
    panel(
      4,
      "Chemistry network",
      among("jxt_pairs", "jxt_p90", { colour: ORANGE }),
      "A thicker line is more joint threat (JxT) per 90 together: not who passes most, but whose exchanges hurt.",
    ),
    panel(
      4,
      "Best eleven",
      season.shown(
        "best_elevens",
        team.is_thin ? [] : own.best_eleven,
        () => bestEleven(team),
        "there are too few matches to advise on",
      ),
      "Of the whole season's squad, the eleven worth most points, each in a place that they have filled. A larger disc is worth more. It knows nothing of fitness.",
    ),
    panel(
      6,
      "Best pairs",
      season.shown("jxt_pairs", pairs, (rows) =>
        table(columns, rows, {
          sort: "jxt_p90",
          limit: 18,
          name: `${team.team_name} ${season.season} pairs`,
        }),
      ),
      `Pairs with ${fixed(team.regular_minutes)} minutes together. Predicted is what the two players' own profiles would suggest.`,
    ),
    panel(
      6,
      "Time together",
      season.shown("stints", own.pairs, () => timeTogether(team)),
      "The most-used players, from keepers to forwards. Dark blocks are settled units; a pale cell between two regulars suggests that they compete for one place.",
    ),
  );
}

function bestEleven({ season, own }) {
  const eleven = own.best_eleven;
  const links = linksAmong(eleven, own.pairs, "jxt_p90");
  const [{ formation: shape, gain }] = eleven;
  const edge =
    gain >= 0.05 ? `, ${signed(gain, 1)} points in 38 matches on the most-used eleven` : "";
  const gone = eleven.filter((row) => season.absent.has(row.player_id));
  const names = listed(gone.map((row) => season.playerName(row.player_id)));
  return h(
    "div",
    h("p.lead", formation(shape), edge),
    network(season, eleven, links, { colour: ORANGE, links_shown: 12 }),
    gone.length > 0 && h("p.aside", "Not seen lately: ", names, "."),
  );
}

function timeTogether({ season, squad, own: { pairs }, team_id }) {
  const labels = where(season.tables.labels, "team_id", team_id);
  const label = (row) => where(labels, "player_id", row.player_id)[0].label;
  const line = (row) => Object.keys(POSITIONS).indexOf(row.position);
  const players = squad.slice(0, 16).sort((a, b) => line(a) - line(b));
  const shared = (a, b) =>
    a === b ? a.minutes : total(linksAmong([a, b], pairs, "shared_minutes"), "value");
  const rows = players.flatMap((a, row) =>
    players.map((b, column) => ({
      row,
      column,
      row_label: label(a),
      column_label: label(b),
      value: shared(a, b) / 90,
    })),
  );
  const digits = squad[0].minutes < 850 ? ".1f" : ".0f";
  return figure(
    season,
    "matrix",
    { rows },
    { unit: "Time with both on the pitch, in 90s", digits },
  );
}
