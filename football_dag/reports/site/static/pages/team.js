// A team, as an opposition report.

showPage(async () => {
  const season = await Season.open();
  const row = found(season.team(asked.get("id")), "team");
  const own = await season.load("team", row.team_id);
  const team = { ...row, season, own, squad: where(season.tables.players, "team_id", row.team_id), matches: matchesOf(season, row.team_id) };
  const ranked = (label, key, digits, sign = 1) => {
    const rivals = having(season.tables.teams, key);
    const place = 1 + rivals.filter((other) => sign * other[key] > sign * row[key]).length;
    return [label, fixed(row[key], digits), `${ordinal(place)} best of ${rivals.length}`];
  };
  const record = row.played ? `Won ${row.won}, drawn ${row.drawn}, lost ${row.lost}. Scored ${row.goals_for}, conceded ${row.goals_against}.` : "No match played yet.";
  return {
    season,
    kicker: ["Opposition report · ", link("league", season.key, null, season.title)],
    title: row.team_name,
    summary: record,
    tiles: tiles(
      ["Place", row.rank && ordinal(row.rank), row.rank && `${ordinal(row.expected_rank)} by chances`],
      ["Points", fixed(row.points), `${fixed(row.expected_points, 1)} expected`],
      ranked("xG for, a match", "xg_for", 2),
      ranked("xG against, a match", "xg_against", 2, -1),
      ranked("xT created, a match", "xt_for", 2),
      ranked("xT conceded, a match", "xt_against", 2, -1)),
    sections: [briefing, threat, shooting, circuits, partnerships, squad, form].map((part) => part(team)),
  };
});

/** The team's matches, each seen from its side. */
function matchesOf(season, id) {
  return season.tables.matches
    .filter((match) => match.home_team_id === id || match.away_team_id === id)
    .map((match) => {
      const [us, them] = match.home_team_id === id ? ["home", "away"] : ["away", "home"];
      const [opponent_id, scored, conceded] = [match[`${them}_team_id`], match[`${us}_goals`], match[`${them}_goals`]];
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
  return points.length > 0 && section("briefing", "Briefing", panel(12, "What to know first", h("ul.findings", points)));
}

function threat({ season, own }) {
  const reach = largest(own.zones, (row) => Math.max(Math.abs(row.created - row.league), Math.abs(row.conceded - row.league))) || 1;
  const map = (key) => season.shown("team_threat_zones", own.zones, (zones) =>
    figure(season, "zones", { rows: zones.map((row) => ({ ...zone(row, key === "conceded"), value: row[key], league: row.league })) }, { reach }));
  return section("threat", "Threat",
    panel(6, "Where they create it", map("created"),
      "They attack to the right, with their left wing at the top. Orange zones are where their passes and carries add more threat than the league's average side does."),
    panel(6, "Where they concede it", map("conceded"),
      "They defend the goal on the left, with their left side at the top. Orange zones are where opponents get more threat than usual: the places to attack from."));
}

function shooting({ season, own, team_id }) {
  const [taken, faced] = [true, false].map((isOwn) => own.shots.filter((shot) => (shot.team_id === team_id) === isOwn));
  const situations = (shots) => ["open_play", "corner", "set_piece", "free_kick", "penalty"]
    .map((key) => [key, where(shots, "situation", key)])
    .filter(([, some]) => some.length)
    .map(([key, some]) => ({ situation: SITUATIONS[key], shots: some.length, goals: total(some, "is_goal"), xg: having(some, "xg").length ? total(some, "xg") : null }));
  const columns = [{ key: "situation", label: "From" }, measure("shots"), measure("goals"), headline("xg")];
  const map = (shots, params) => season.shown("shots", shots, () => h("div", shotMap(season, shots, params), table(columns, situations(shots))));
  return section("shots", "Shots",
    panel(6, "Taken", map(taken), SHOT_READING),
    panel(6, "Faced", map(faced, { colour: ORANGE }), "The same for their opponents, whose right wing is this team's left side."));
}

function circuits({ season, own, got_reason, got_matches }) {
  const shown = (make) => season.shown("got_slots", own.slots, make, got_reason ?? undefined);
  if (!own.slots.length) return section("circuits", "Circuits", panel(12, "Who starts their danger", shown()));
  const THREAT = { node: 12, x: 97, y: 34, got_indirect: 1, label: "Threat", name: "The ball reaches the danger area" };
  const nodes = [...own.slots.map((slot) => ({ ...slot, value: slot.got_indirect_p90 })), THREAT];
  const node = (slot) => where(nodes, "node", slot)[0];
  const label = (slot) => node(slot).label;
  // The touches that a link sets off, times the threats that each of those goes on to set off.
  const links = own.branching
    .filter((each) => each.source !== THREAT.node)
    .map((each) => ({ ...each, value: each.events_p90 * node(each.target).got_indirect }));
  const cells = own.branching.map((each) => ({ row: each.source, column: each.target, row_label: label(each.source), column_label: label(each.target), value: each.weight }));
  const chains = own.circuits.map((each) => ({ ...each, chain: JSON.parse(each.slots).map(label).join(" → ") }));
  const chainColumns = [{ key: "chain", label: "Circuit" }, { key: "threats_p90", label: "Threats per 90", digits: 2, hasBar: true }];
  const slotColumns = [playerColumn(season), { key: "role", label: "Role", isMinor: true }, measure("got_direct_p90"), headline("got_indirect_p90")];
  return section("circuits", "Circuits",
    panel(6, "How touches lead to threat", network(season, nodes, links, {}, "flow"),
      `From ${counted(got_matches, "match", "matches")} in their usual shape. A thicker arrow carries more threats per 90, and a larger disc starts more; orange is the final ball. Each place bears the name of its main holder.`),
    panel(6, "Branching matrix", figure(season, "matrix", { rows: cells }, { unit: "Touches or threats set off by one touch" }),
      "Read along a row: how many touches by each team-mate, and how many threats, one touch by that player sets off."),
    panel(7, "Who starts their danger", table(slotColumns, own.slots, { sort: "got_indirect_p90" }),
      "A threat is the ball reaching the danger area. Per 90, for each place in the team, whoever filled it: threats set off by the final ball, and by any route. Bands are 95% intervals."),
    panel(5, "Main circuits", season.shown("got_circuits", chains, (rows) => table(chainColumns, rows, { sort: "threats_p90" })),
      "The chains of touches that most often end in a threat: the lanes to close first."));
}

function partnerships(team) {
  const { season, own, squad } = team;
  const least = regularMinutes(season) / 2;
  const pairs = having(own.pairs, "jxt_p90").filter((pair) => pair.shared_minutes >= least);
  const columns = [...pairColumns(season), ...minor("shared_minutes", "predicted_jxt_p90"), headline("jxt_p90")];
  const among = (source, key, params) =>
    season.shown(source, linksAmong(own.regulars, own.pairs, key), (links) =>
      h("div", h("p.lead", "The eleven with most minutes"), network(season, sizedByLinks(own.regulars, links), links, params)));
  const places = own.zones.length ? "at their mean places, spread out a little" : "in the lines of their positions, in no order from left to right";
  return section("partnerships", "Partnerships",
    panel(4, "Passing network", among("passes", "passes_p90"),
      `Players stand ${places}. A thicker line is more passes per 90 together; the strongest 24 are drawn.`),
    panel(4, "Chemistry network", among("jxt_pairs", "jxt_p90", { colour: ORANGE }),
      "A thicker line is more joint threat (JxT) per 90 together: not who passes most, but whose exchanges hurt."),
    panel(4, "Best eleven", season.shown("best_elevens", own.best_eleven, () => bestEleven(team)),
      "The line-up whose pairs add up to most joint threat; a larger disc adds more. It weighs attacking chemistry, not defending or fitness."),
    panel(6, "Best pairs", season.shown("jxt_pairs", pairs, (rows) => table(columns, rows, { sort: "jxt_p90", limit: 14, name: `${team.team_name} pairs` })),
      `Pairs with ${fixed(least)} minutes together. Predicted is what the two players' own profiles would suggest.`),
    panel(6, "Time together", season.shown("stints", own.pairs, () => timeTogether(season, squad.slice(0, 16), own.pairs)),
      "The most-used players, from keepers to forwards. Dark blocks are settled units; a pale cell between two regulars suggests that they compete for one place."));
}

function bestEleven({ season, own }) {
  const eleven = own.best_eleven;
  const links = linksAmong(eleven, own.pairs, "jxt_p90");
  const [{ formation, gain }] = eleven;
  const edge = gain > 0.005 ? `, ${percent(gain)} above the most-used eleven` : "";
  return h("div", h("p.lead", formation.replaceAll("-", "–"), edge), network(season, eleven, links, { colour: ORANGE, links_shown: 12 }));
}

function timeTogether(season, squad, pairs) {
  const line = (row) => Object.keys(POSITIONS).indexOf(row.position);
  const players = squad.toSorted((a, b) => line(a) - line(b));
  const shared = (a, b) => (a === b ? a.minutes : total(linksAmong([a, b], pairs, "shared_minutes"), "value"));
  const rows = players.flatMap((a, row) =>
    players.map((b, column) => ({ row, column, row_label: a.player_name, column_label: b.player_name, value: shared(a, b) / 90 })));
  const digits = squad[0].minutes < 850 ? ".1f" : ".0f";
  return figure(season, "matrix", { rows }, { unit: "Time with both on the pitch, in 90s", digits });
}

function squad({ season, squad, team_name }) {
  const columns = [
    playerColumn(season), POSITION_COLUMN, ...minor("matches"), measure("minutes"),
    ...minor("goals", "xg", "passes_p90", "xt_p90", "got_indirect_p90", "net"), headline("xpar"),
  ];
  return section("squad", "Squad",
    panel(12, "Every player, by every model",
      season.shown("stints", squad, (rows) => table(columns, rows, { sort: "minutes", limit: 22, filters: true, name: `${team_name} squad` })),
      "Net is the effect on xG difference per 90, and xPAR the league points added over a replacement; small figures are 95% intervals. Rates from few minutes are unreliable."));
}

function form({ season, matches, team_name }) {
  const columns = [
    DATE_COLUMN,
    teamColumn(season, "opponent_id", "Opponent"),
    { key: "venue", label: "Venue", isMinor: true },
    { key: "outcome", label: "Result", cell: outcomeBadge },
    { key: "score", label: "Score", cell: (match) => matchLink(season, match, h("b", match.score)) },
    { key: "xg_for", label: "xG for", digits: 2, isMinor: true },
    { key: "xg_against", label: "xG against", digits: 2, isMinor: true, isLowGood: true },
  ];
  const latestFirst = [...having(matches, "outcome").reverse(), ...where(matches, "outcome", null)];
  return section("matches", "Matches",
    panel(12, "Chances, match by match",
      season.shown("expected_results", having(matches, "xg_for"), (rows) => figure(season, "form", { rows })),
      "The earliest match is on the left. Bars above the line are the chances that they made, and bars below it those that they allowed."),
    panel(12, "Results, the latest first",
      season.shown("fixtures", latestFirst, (rows) => table(columns, rows, { limit: 8, name: `${team_name} matches` })),
      "Their goals come first. A score opens that match's report, with the moments to find on video."));
}
