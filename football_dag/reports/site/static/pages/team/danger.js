// Where a team's danger comes from, and where it is in danger itself.

const SITUATIONS = {
  open_play: "Open play",
  penalty: "Penalties",
  set_pieces: "Set pieces in all",
  corner: "Corners",
  free_kick: "Direct free kicks",
  set_piece: "Other set pieces",
};
// From the team's own right, and from its own goal.
const LANES = ["right wing", "right channel", "centre", "left channel", "left wing"];
const DEPTHS = [
  "level with their own box",
  "in front of their own box",
  "just inside their own half",
  "just past halfway",
  "in front of the opponents' box",
  "level with the opponents' box",
];

function threat({ season, own }) {
  const columns = [
    { key: "y_bin", label: "Their", text: (row) => capitalised(LANES[row.y_bin]) },
    { key: "league", label: "Average side", digits: 2 },
    { key: "value", label: "xT per 90", digits: 2 },
    { key: "gap", label: "Gap", digits: 0, isShare: true, isSigned: true },
  ];
  const map = (isOwn) =>
    season.shown("action_xt", where(own.zones, "is_own", isOwn), (zones) => {
      const label = (row) => (row.gap == null ? "" : signedPercent(row.gap));
      const rows = zones.map((row) => ({ ...row, ...zone(row), label: label(row) }));
      return h(
        "div",
        figure(season, "zones", { rows }, { reach: zones[0].reach }),
        table(columns, where(own.lanes, "is_own", isOwn)),
      );
    });
  return section(
    "threat",
    "Threat",
    panel(
      6,
      "Where they create it",
      map(true),
      "They attack to the right, with their left wing at the top. Orange zones are where their passes and carries add more threat than the average side's do: deeper is more xT, and a figure gives the gap as a share. The table adds up each row.",
    ),
    panel(
      6,
      "Where they concede it",
      map(false),
      "They defend the goal on the left, with their left wing at the top. Orange zones are where their opponents add more threat than the average side allows.",
    ),
  );
}

const shotsOf = (own, isOwn) => where(own.shots, "is_own", Number(isOwn));

function shooting({ season, own }) {
  const columns = [
    { key: "situation", label: "From", text: (row) => SITUATIONS[row.situation] },
    measure("shots"),
    measure("goals"),
    measure("xg"),
    { key: "share", label: "Share of xG", digits: 0, isShare: true },
    { key: "usual_share", label: "Average side", digits: 0, isShare: true, isMinor: true },
  ];
  const classOf = ({ situation }) =>
    ["open_play", "penalty", "set_pieces"].includes(situation) ? "" : "part";
  const map = (isOwn, params) =>
    season.shown("shots", shotsOf(own, isOwn), (shots) =>
      h(
        "div",
        shotMap(season, shots, params),
        table(columns, where(own.situations, "is_own", isOwn), { classOf }),
      ),
    );
  return section(
    "shots",
    "Shots",
    panel(6, "Taken", map(true), `${SHOT_READING} Own goals are not shots.`),
    panel(
      6,
      "Faced",
      map(false, { colour: ORANGE }),
      "The same for their opponents, whose right wing is this team's left side.",
    ),
  );
}

function setPieces({ season, own, team_name }) {
  const count = (key, label, isMinor) => ({ key, label, digits: 0, isMinor });
  const takers = [
    playerColumn(season),
    measure("corners"),
    count("left_corners", "From the left", true),
    count("right_corners", "From the right", true),
    count("crossed_free_kicks", "Free kicks crossed", true),
    count("direct_free_kicks", "Direct free kicks"),
    count("penalties", "Penalties"),
  ];
  const targets = [
    playerColumn(season),
    measure("shots"),
    count("headers", "Headers", true),
    measure("goals"),
    headline("xg"),
  ];
  const name = `${team_name} ${season.season} set-piece`;
  const map = (isOwn, params) =>
    season.shown(
      "shots",
      where(shotsOf(own, isOwn), "is_set_piece", 1),
      (shots) => shotMap(season, shots, params),
      "no shot came from one",
    );
  return (
    own.shots.length > 0 &&
    section(
      "set-pieces",
      "Set pieces",
      panel(
        6,
        "Their shots from set pieces",
        map(true),
        "Direct free kicks, and shots soon after a corner or a free kick. Filled is a goal.",
      ),
      panel(
        6,
        "Set-piece shots faced",
        map(false, { colour: ORANGE }),
        "The same for their opponents.",
      ),
      panel(
        7,
        "Who takes them",
        season.shown("shots", own.takers, (rows) =>
          table(takers, rows, { limit: 6, name: `${name} takers` }),
        ),
        "Left and right are theirs, as they attack.",
      ),
      panel(
        5,
        "Who gets on the end",
        season.shown(
          "shots",
          own.targets,
          (rows) => table(targets, rows, { limit: 6, name: `${name} targets` }),
          "no shot came from one",
        ),
        "Shots after corners and crossed free kicks.",
      ),
    )
  );
}
