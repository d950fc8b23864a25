// Drawing the figures of specifications.js with Vega-Lite.

const undrawn = new Map();

/** A place for a figure. It is drawn once it is on the page and its width is known. */
function figure(season, name, datasets, params = {}) {
  const specification = SPECIFICATIONS[name];
  const place = h(`div.figure.${name}`);
  undrawn.set(place, async () => {
    const filled = {
      ...specification,
      width: specification.autosize ? place.clientWidth : specification.width,
      height: specification.height.step
        ? specification.height.step * (params.lines ?? datasets.rows.length)
        : specification.height,
      datasets: structuredClone({ ...specification.datasets, ...datasets }),
      params: (specification.params ?? []).map((each) => ({
        ...each,
        value: params[each.name] ?? each.value,
      })),
    };
    const { view } = await vegaEmbed(place, filled, {
      renderer: "svg",
      actions: false,
      defaultStyle: false,
    });
    view.addEventListener("click", (event, item) => openSubject(season, item?.datum ?? {}));
  });
  return place;
}

function openSubject(season, row) {
  const page = ["player", "match", "team"].find((kind) => row[`${kind}_id`] != null);
  if (!page || BRIEF) return;
  location.href =
    page === "player"
      ? season.playerAddress(row.player_id, row.team_id)
      : address(page, season.key, row[`${page}_id`]);
}

async function drawFigures() {
  for (const [place, draw] of undrawn) {
    if (place.isConnected && undrawn.delete(place)) await draw();
  }
}

/** Players on a pitch, sized by their `value` and joined by `links`. */
function network(season, players, links, params, kind = "network") {
  const named = (row) => ({ ...row, name: row.name ?? season.playerName(row.player_id) });
  return figure(
    season,
    kind,
    { nodes: players.map((row) => ({ node: row.player_id, ...named(row) })), links },
    params,
  );
}

/** Each player with the sum of his links as `value`. */
function sizedByLinks(players, links) {
  const own = (id) => links.filter((each) => each.source === id || each.target === id);
  return players.map((row) => ({ ...row, value: total(own(row.player_id), "value") }));
}

/** The links between these players, with one column as their `value`. */
function linksAmong(players, pairs, column) {
  const ids = new Set(players.map((row) => row.player_id));
  return having(pairs, column)
    .filter((pair) => ids.has(pair.player_a_id) && ids.has(pair.player_b_id))
    .map((pair) => ({ source: pair.player_a_id, target: pair.player_b_id, value: pair[column] }));
}

/** A team's total counts a rebound only for the chance that the first shot missed. */
function shotMap(season, shots, params, summed = "capped_xg") {
  const rows = shots.map((shot) => ({ ...shot, player_name: season.playerName(shot.player_id) }));
  const xg = having(shots, "xg").length ? `, ${fixed(total(shots, summed), 1)} xG` : "";
  const summary = `${counted(shots.length, "shot")}, ${counted(total(shots, "is_goal"), "goal")}${xg}`;
  return h("div", h("p.lead", summary), figure(season, "shots", { rows }, params));
}

function placesReading(season) {
  return !where(season.tables.skipped, "table", "actions").length
    ? "Players stand at their mean places, spread out a little, attacking upwards."
    : "Players stand in the lines of their positions, in no order from left to right.";
}

const SHOT_READING =
  "Each circle is a shot, attacking upwards: larger is a better chance, and filled is a goal. Shots from further out are drawn at the lower edge.";
const [BLUE, ORANGE] = ["#1565b0", "#d2601a"];
