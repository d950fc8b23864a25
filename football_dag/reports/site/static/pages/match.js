// A match: its chances, who played well, its passing against the forecast, and its moments.

showPage(async () => {
  const season = await Season.open();
  const row = found(
    where(season.tables.matches.filter(isUsed), "match_id", asked.get("id"))[0],
    "match",
  );
  const ids = [row.home_team_id, row.away_team_id];
  const [hosted, rated, ...files] = await Promise.all([
    ...["matches", "chances"].map((kind) =>
      season.hasPlayers ? season.load(kind, row.home_team_id) : unpacked({}),
    ),
    ...ids.map((id) => season.load("team", id)),
  ]);
  const ofMatch = (rows) => where(rows, "match_id", row.match_id);
  const own = (name) => ofMatch([...hosted[name], ...rated[name]]);
  const sides = ids.map((team_id, side) => {
    const withTeam = (rows) => ofMatch(rows).map((each) => ({ ...each, team_id }));
    return {
      ...season.team(team_id),
      side,
      colour: [BLUE, ORANGE][side],
      shots: where(withTeam(files[side].shots), "is_own", 1),
      players: withTeam(files[side].appearances),
    };
  });
  const [home, away] = sides.map((side) => side.team_name);
  const match = {
    ...row,
    season,
    own,
    sides,
    clock: new Clock(own("periods")),
    name: [`${home} v ${away}`, row.kickoff?.slice(0, 10)].filter(Boolean).join(" "),
  };
  const both = (value) => sides.map(value).join(" – ");
  const outcome = (label, key) => [
    label,
    row[key] == null ? null : chance(row[key]),
    [
      "on these chances",
      row[`forecast_${key}`] != null && `; forecast ${chance(row[`forecast_${key}`])}`,
    ],
  ];
  const isByRounds = !row.stage || /regular|group/i.test(row.stage);
  const facts = [
    day(row.kickoff),
    row.stage && inWords(row.stage),
    row.round && isByRounds && `round ${row.round}`,
  ];
  return {
    season,
    kicker: ["Match · ", link("league", season.key, null, season.title)],
    title: `${home} ${row.home_goals}–${row.away_goals} ${away}`,
    summary: [ending(match), joined(facts.filter(Boolean), " · ")],
    detail: h(
      "div.scorers",
      sides.map((side) => scorers(match, side)),
    ),
    tiles: tiles(
      [
        "xG",
        row.home_xg == null ? null : both(({ side }) => fixed([row.home_xg, row.away_xg][side], 1)),
      ],
      ["Shots", sides.some((side) => side.shots.length) ? both((side) => side.shots.length) : null],
      outcome(`${home} win`, "home_win"),
      outcome("Draw", "draw"),
      outcome(`${away} win`, "away_win"),
    ),
    notices: [
      row.reason && `This match is used, with a flaw: ${row.reason}.`,
      !season.hasPlayers && RESULTS_ONLY,
    ],
    sections: season.hasPlayers
      ? [chances(match), lineups(match), moments(match), passing(match)]
      : [],
  };
});

function ending({ sides, has_extra_time, home_penalties, away_penalties }) {
  if (home_penalties == null) return has_extra_time && h("b", "After extra time. ");
  const [won, lost] = [home_penalties, away_penalties].sort((a, b) => b - a);
  const winner = sides[Number(away_penalties > home_penalties)].team_name;
  return h(
    "b",
    `${winner} won ${won}–${lost} on penalties${has_extra_time ? ", after extra time" : ""}. `,
  );
}

const isGoal = (row) => row.kind.endsWith("goal");
const isDismissal = (row) => ["red", "second_yellow"].includes(row.kind);

/** A side's goals and red cards, as under a scoreboard. */
function scorers({ season, own, clock }, { team_id }) {
  const events = where(own("moments"), "team_id", team_id);
  const entry = (row) => {
    const note =
      row.kind === "own_goal" ? " (own goal)" : row.situation === "penalty" ? " (pen)" : "";
    return h(
      "span.unbroken",
      `${season.playerName(row.player_id)} ${clock.minute(row)}${note}`,
      isDismissal(row) && card(row.kind),
    );
  };
  const shown = [...events.filter(isGoal), ...events.filter(isDismissal)];
  return h("p", h("b", season.teamLink(team_id)), " ", joined(shown.map(entry), ", "));
}

function race({ season, own, sides, minutes, clock }) {
  const line = ({ team_id, team_name, side, shots }) => {
    const others = where(own("moments"), "team_id", team_id).filter(
      (row) => isDismissal(row) || (isGoal(row) && row.situation == null),
    );
    const events = [
      ...shots.map((shot) => ({
        ...shot,
        xg: shot.capped_xg,
        kind: shot.is_goal ? "goal" : "shot",
      })),
      ...others.map((row) => ({ ...row, xg: 0 })),
    ].map((row) => ({
      minute: row.minute,
      xg: row.xg,
      mark: isDismissal(row) ? "red" : isGoal(row) ? row.kind : null,
      tip: `${clock.minute(row)} ${EVENTS[row.kind]}: ${season.playerName(row.player_id)}`,
    }));
    const steps = [{ minute: 0, xg: 0 }, ...events, { minute: minutes, xg: 0 }];
    return steps.map((step) => ({ ...step, team_name, side }));
  };
  const { stoppages, ...axis } = clock.axis();
  return figure(season, "race", { rows: sides.flatMap(line), stoppages }, axis);
}

function chances(match) {
  const { season, sides, clock } = match;
  const map = ({ team_name, colour, shots }) =>
    panel(
      6,
      `${team_name}: shots`,
      season.shown(
        "shots",
        shots,
        (rows) => shotMap(season, rows, { colour }),
        "no shots were taken",
      ),
      SHOT_READING,
    );
  const rated = having(
    sides.flatMap((side) => side.shots),
    "xg",
  );
  return section(
    "chances",
    "Chances",
    panel(
      8,
      "The xG race",
      season.shown("shot_xg", rated, () => race(match)),
      `Each step is a shot, as tall as its chance of scoring. A dot is a goal, a diamond an own goal in that side's favour, and a red card marks the side that lost a player. ${clock.isTimed ? "Grey bands are stoppage time." : UNTIMED}`,
    ),
    panel(
      4,
      "The two sides",
      season.shown("team_match_stats", totalsOf(match), (rows) => totals(sides, rows)),
    ),
    sides.map(map),
  );
}

function totalsOf({ own, sides }) {
  const [home, away] = sides.map((side) => where(own("totals"), "team_id", side.team_id)[0] ?? {});
  return [
    "shots",
    "shots_on_target",
    "set_piece_xg",
    "possession",
    "field_tilt",
    "completed_passes",
    "ppda",
    "corners",
    "fouls",
  ]
    .map((key) => ({ column: MEASURES[key], 0: home[key], 1: away[key] }))
    .filter((row) => row[0] != null);
}

function totals(sides, rows) {
  const figures = ({ side, team_name }) => ({
    key: side,
    label: team_name,
    digits: 0,
    cell: (row) => formatted(row.column, row[side]),
  });
  return table(
    [{ key: "column", label: "Measure", text: (row) => row.column.label }, ...sides.map(figures)],
    rows,
  );
}

function passing({ season, own, sides }) {
  const pair = ({ team_id, team_name, colour }) => {
    const eleven = where(own("starters"), "team_id", team_id);
    const [predicted, actual] = ["predicted", "actual"].map((key) =>
      linksAmong(eleven, own("pairs"), key),
    );
    const heaviest = largest([...predicted, ...actual], (each) => each.value);
    const drawn = (links) =>
      h(
        "div",
        h("p.lead", `${fixed(total(links, "value"))} passes between starters`),
        network(season, sizedByLinks(eleven, links), links, { colour, heaviest }),
      );
    return [
      panel(
        6,
        `${team_name}: forecast`,
        season.shown("pass_forecasts", predicted, drawn, "no earlier matches to forecast from"),
        "What was expected from the two elevens and earlier matches alone. A thicker line is more passes; the strongest 24 are drawn.",
      ),
      panel(
        6,
        `${team_name}: what happened`,
        season.shown("passes", actual, drawn),
        `${placesReading(season)} A line much thinner than forecast is a route that was shut, or a player who left early.`,
      ),
    ];
  };
  const none = panel(12, "Passing networks", season.shown("passes", []));
  return section("passing", "Passing", own("pairs").length ? sides.map(pair) : none);
}
