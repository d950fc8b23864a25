// A match: its chances, its passing against the forecast, and the moments to find on video.

const PERIODS = {
  1: ["1st half", 0],
  2: ["2nd half", 45],
  3: ["Extra time 1", 90],
  4: ["Extra time 2", 105],
};
const EVENTS = {
  goal: "Goal",
  own_goal: "Own goal in their favour",
  shot: "Chance missed",
  pass: "Pass",
  cross: "Cross",
  carry: "Carry",
};

showPage(async () => {
  const season = await Season.open();
  const row = found(
    where(season.tables.matches.filter(isUsed), "match_id", asked.get("id"))[0],
    "match",
  );
  const hosted = await season.load("matches", row.home_team_id);
  const own = (name) => where(hosted[name], "match_id", row.match_id);
  const sides = [row.home_team_id, row.away_team_id].map((id, side) => ({
    ...season.team(id),
    side,
    colour: [BLUE, ORANGE][side],
  }));
  const match = { ...row, season, own, sides };
  const [home, away] = sides.map((side) => side.team_name);
  const both = (value) => sides.map(value).join(" – ");
  const chance = (label, value) => [
    label,
    value == null ? null : percent(value),
    "on these chances",
  ];
  return {
    season,
    kicker: ["Match · ", link("league", season.key, null, season.title)],
    title: `${home} ${scoreOf(row)} ${away}`,
    summary: joined(
      [
        day(row.kickoff),
        row.stage && inWords(row.stage),
        row.round && `round ${row.round}`,
        ...sides.map((side) => season.teamLink(side.team_id)),
      ].filter(Boolean),
      " · ",
    ),
    tiles: tiles(
      [
        "xG",
        row.home_xg == null ? null : both(({ side }) => fixed([row.home_xg, row.away_xg][side], 1)),
      ],
      [
        "Shots",
        own("shots").length
          ? both((side) => where(own("shots"), "team_id", side.team_id).length)
          : null,
      ],
      chance(`${home} win`, row.home_win),
      chance("Draw", row.draw),
      chance(`${away} win`, row.away_win),
    ),
    notice: row.reason && `This match is used, with a flaw: ${row.reason}`,
    sections: [chances(match), moments(match), passing(match)],
  };
});

/** A tick for each quarter of an hour on the match clock, which stoppage time pushes along. */
function clockTicks(periods) {
  const whistle = periods.length === 2 ? [45] : [];
  const minutesIn = (period) => ({ 1: [0, 15, 30], 2: [0, 15, 30, ...whistle] })[period] ?? [0];
  const quarters = periods.flatMap(({ period_id, start_minute }) =>
    minutesIn(period_id).map((minute) => [start_minute + minute, PERIODS[period_id][1] + minute]),
  );
  if (periods.length < 2) return {};
  return { ticks: quarters.map(([tick]) => tick), clocks: quarters.map(([, clock]) => clock) };
}

function chances({ season, own, sides, minutes }) {
  const shots = own("shots");
  const line = ({ team_id, team_name, side }) => {
    const steps = where(shots, "team_id", team_id).map((shot) => ({
      ...shot,
      xg: shot.capped_xg,
      player_name: season.playerName(shot.player_id),
    }));
    return [{ minute: 0, xg: 0 }, ...steps, { minute: minutes, xg: 0 }].map((step) => ({
      ...step,
      match_id: null,
      team_name,
      side,
    }));
  };
  const map = ({ team_id, team_name, colour }) =>
    panel(
      6,
      `${team_name}: shots`,
      season.shown(
        "shots",
        where(shots, "team_id", team_id),
        (rows) => shotMap(season, rows, { colour }),
        "no shots were taken",
      ),
      SHOT_READING,
    );
  return section(
    "chances",
    "Chances",
    panel(
      12,
      "The xG race",
      season.shown("shot_xg", having(shots, "xg"), () =>
        figure(season, "race", { rows: sides.flatMap(line) }, clockTicks(own("periods"))),
      ),
      "Each step is a shot, as tall as its chance of scoring, and each dot a goal from a shot. A rebound counts only for the chance that the first shot missed.",
    ),
    sides.map(map),
  );
}

/** The match clock, as on a broadcast: the second half starts at 45:00. */
function clock({ period_id, time_seconds, minute }) {
  if (time_seconds == null || !PERIODS[period_id]) return `${Math.ceil(minute)}′`;
  const twoDigits = (number) => String(number).padStart(2, "0");
  return `${twoDigits(PERIODS[period_id][1] + Math.floor(time_seconds / 60))}:${twoDigits(time_seconds % 60)}`;
}

function moments({ season, own }) {
  const event = (row) =>
    [
      EVENTS[row.kind] ?? inWords(row.kind),
      row.situation && row.situation !== "open_play" && ` (${row.situation.replace("_", " ")})`,
    ]
      .filter(Boolean)
      .join("");
  const columns = [
    { key: "period_id", label: "Period", text: (row) => PERIODS[row.period_id]?.[0] },
    { key: "clock", label: "Clock", text: clock, cell: (row) => h("b", clock(row)) },
    teamColumn(season, "team_id", "Team", { isMinor: true }),
    {
      key: "kind",
      label: "Event",
      text: event,
      cell: (row) => (row.kind.endsWith("goal") ? h("b", event(row)) : event(row)),
    },
    playerColumn(season),
    {
      key: "receiver_id",
      label: "To",
      isMinor: true,
      text: (row) => row.receiver_id && season.playerName(row.receiver_id),
      cell: (row) => row.receiver_id && season.playerLink(row.receiver_id),
    },
    { key: "xt", label: "xT added", digits: 2, hasBar: true, isMinor: true },
    { key: "xg", label: "xG", digits: 2, hasBar: true },
  ];
  return section(
    "moments",
    "Moments",
    panel(
      12,
      "To find on video",
      season.shown("shots", own("moments"), (rows) => table(columns, rows, { name: "Moments" })),
      "Every goal, the five best chances missed and the six moves that added most threat. The clock is a broadcast's: the second half starts at 45:00.",
    ),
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
  return section("passing", "Passing", sides.map(pair));
}
