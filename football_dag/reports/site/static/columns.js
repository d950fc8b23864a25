// Every measure that the tables show, named and explained once.

const POSITIONS = { GK: "goalkeepers", DF: "defenders", MF: "midfielders", FW: "forwards" };
const ESTIMATE = { hasInterval: true, isSigned: true };

const CHANCE = { digits: 0, isShare: true };

// Each of these is also a measure per 90 minutes, as `<key>_p90`.
const COUNTS = {
  goals: { label: "Goals" },
  assists: { label: "Assists" },
  shots: { label: "Shots" },
  shots_on_target: { label: "On target" },
  xg: {
    label: "xG",
    digits: 1,
    hint: "Goals that an average finisher would score from the same shots",
  },
  npxg: { label: "Non-penalty xG", digits: 1, hint: "Expected goals from shots, penalties aside" },
  xa: { label: "xA", digits: 1, hint: "The xG of the shots that the player's passes set up" },
  key_passes: { label: "Key passes", hint: "Passes that led to a shot" },
  box_touches: { label: "Touches in the box" },
  completed_passes: { label: "Passes", hint: "Completed passes", rateDigits: 1 },
  progressive_passes: {
    label: "Progressive passes",
    hint: "Completed, and a quarter nearer the goal",
  },
  progressive_carries: {
    label: "Progressive carries",
    hint: "Runs with the ball, well towards the goal",
  },
  crosses: { label: "Crosses" },
  take_ons_won: { label: "Take-ons won" },
  losses: { label: "Balls lost", isLowGood: true },
  tackles: { label: "Tackles" },
  interceptions: { label: "Interceptions" },
  recoveries: { label: "Recoveries" },
  clearances: { label: "Clearances" },
  ground_duels_won: { label: "Ground duels won" },
  aerial_duels_won: { label: "Aerial duels won" },
  saves: { label: "Saves" },
  corners: { label: "Corners" },
  fouls: { label: "Fouls" },
  action_value: {
    label: "Action value",
    digits: 2,
    isSigned: true,
    hint: "What the player's actions added to the expected goal difference",
  },
  attacking_value: {
    label: "Attacking value",
    digits: 2,
    isSigned: true,
    hint: "The part that made a goal for likelier",
  },
  defending_value: {
    label: "Defending value",
    digits: 2,
    isSigned: true,
    hint: "The part that made a goal against less likely",
  },
};

const MEASURES = {
  ...Object.fromEntries(
    Object.entries(COUNTS).flatMap(([key, count]) => [
      [key, { digits: 0, ...count }],
      [`${key}_p90`, { ...count, label: `${count.label} per 90`, digits: count.rateDigits ?? 2 }],
    ]),
  ),
  starts: { label: "Starts", digits: 0 },
  came_on: { label: "Came on", digits: 0 },
  came_on_minute: {
    label: "Usually at",
    digits: 0,
    hint: "The median minute of coming on, by the match clock",
  },
  points: { label: "Points", digits: 2 },
  goals_for: { label: "Goals for", digits: 2 },
  goals_against: { label: "Goals against", digits: 2, isLowGood: true },
  xg_for: { label: "xG for", digits: 2 },
  xg_against: { label: "xG against", digits: 2, isLowGood: true },
  set_piece_xg: { label: "Set-piece xG", digits: 2 },
  set_piece_xg_for: { label: "Set-piece xG for", digits: 2 },
  set_piece_xg_against: { label: "Set-piece xG against", digits: 2, isLowGood: true },
  xt_for: { label: "xT created", digits: 2, hint: "Per 90 minutes" },
  xt_against: { label: "xT conceded", digits: 2, isLowGood: true, hint: "Per 90 minutes" },
  possession: { label: "Possession %", digits: 0, hint: "The team's share of the passes" },
  field_tilt: {
    label: "Field tilt %",
    digits: 0,
    hint: "The team's share of the touches in the final thirds",
  },
  ppda: {
    label: "Passes allowed per challenge",
    digits: 1,
    isLowGood: true,
    hint: "PPDA: lower is a harder press",
  },
  matches: { label: "Matches", digits: 0 },
  minutes: { label: "Minutes", digits: 0, hint: "Playing time, stoppage included" },
  finishing_goals: {
    label: "Finishing",
    digits: 1,
    ...ESTIMATE,
    hint: "Goals added to the chances, with luck shrunk away",
  },
  shots_faced: { label: "Shots faced", digits: 0 },
  goals_conceded: { label: "Conceded", digits: 0, isLowGood: true },
  xg_faced: { label: "xG faced", digits: 1 },
  stopping_goals: {
    label: "Shot-stopping",
    digits: 1,
    ...ESTIMATE,
    hint: "Goals kept out, with luck shrunk away",
  },
  xt_p90: { label: "xT per 90", digits: 2, hint: "Scoring chance added by moving the ball" },
  pass_xt_p90: {
    label: "Passing xT",
    digits: 2,
    hint: "Threat added by passes and crosses, per 90",
  },
  carry_xt_p90: { label: "Carrying xT", digits: 2, hint: "Threat added by carries, per 90" },
  attack: { label: "Attack", digits: 3, ...ESTIMATE, hint: "xG per 90 added to the team's" },
  defence: {
    label: "Defence",
    digits: 3,
    ...ESTIMATE,
    isLowGood: true,
    hint: "xG per 90 added to the opponents'; below zero is good",
  },
  net: { label: "Net", digits: 3, ...ESTIMATE, hint: "Attack less defence" },
  raw_xg_for_p90: {
    label: "On-pitch xG for",
    digits: 2,
    hint: "The team's xG per 90 in these minutes, unadjusted",
  },
  raw_xg_against_p90: {
    label: "On-pitch xG against",
    digits: 2,
    isLowGood: true,
    hint: "The opponents' xG per 90 in these minutes, unadjusted",
  },
  xpar: {
    label: "xPAR",
    digits: 1,
    ...ESTIMATE,
    hint: "Points added over a player of the same role at the weakest teams",
  },
  xpar_p90: { label: "xPAR per 90", digits: 2, isSigned: true, hint: "The same, per 90 minutes" },
  xpar_play: {
    label: "From play",
    digits: 1,
    isSigned: true,
    hint: "Points from making and preventing chances",
  },
  xpar_finishing: {
    label: "From finishing",
    digits: 1,
    isSigned: true,
    hint: "Points from finishing",
  },
  xpar_stopping: {
    label: "From saves",
    digits: 1,
    isSigned: true,
    hint: "Points from shot-stopping",
  },
  got_indirect_p90: {
    label: "Starts threats",
    digits: 1,
    hasInterval: true,
    hint: "Threats per 90 set off directly or through team-mates (indirect GoT)",
  },
  got_direct_p90: {
    label: "Final ball",
    digits: 1,
    hasInterval: true,
    hint: "Threats per 90 set off directly (direct GoT)",
  },
  touches_p90: { label: "Touches per 90", digits: 0 },
  passes_p90: { label: "Passes per 90", digits: 1, hint: "Completed passes between the two" },
  betweenness: {
    label: "Betweenness",
    digits: 2,
    hint: "Share of the quickest passing routes between team-mates that run through the player",
  },
  centrality: {
    label: "Chemistry hub",
    digits: 2,
    hint: "Centrality in the team's JxT network; its hub has 1",
  },
  shared_minutes: { label: "Minutes together", digits: 0 },
  jxt: { label: "JxT", digits: 1, hint: "Threat added while the ball went between the two" },
  jxt_p90: { label: "JxT per 90", digits: 2, hint: "Joint threat per 90 minutes together" },
  predicted_jxt_p90: {
    label: "Predicted",
    digits: 2,
    hint: "JxT per 90 foretold from how each of the two played in half of the matches",
  },
};

const XPAR_PARTS = ["xpar_play", "xpar_finishing", "xpar_stopping"];

const measure = (key, extra) => ({ key, ...MEASURES[key], ...extra });
const headline = (key) => measure(key, { hasBar: true });
const chanceColumn = (key, label, extra) => ({
  key,
  label,
  ...CHANCE,
  cell: (row) => (row[key] == null ? NO_VALUE : chance(row[key])),
  ...extra,
});
const minor = (...keys) => keys.map((key) => measure(key, { isMinor: true }));

function playerColumn(season, key = "player_id", label = "Player") {
  return {
    key,
    label,
    text: (row) => season.playerName(row[key]),
    cell: (row) => [
      season.playerLink(row[key], row.team_id),
      season.absent?.has(row[key]) && h("small", "not seen lately"),
    ],
  };
}

function teamColumn(season, key = "team_id", label = "Team", extra = {}) {
  return {
    key,
    label,
    text: (row) => season.teamName(row[key]),
    cell: (row) => season.teamLink(row[key]),
    ...extra,
  };
}

const pairColumns = (season) => [
  playerColumn(season, "player_a_id"),
  playerColumn(season, "player_b_id", "With"),
];
const POSITION_COLUMN = { key: "position", label: "Pos.", isMinor: true };

/** The minutes that make a regular: a quarter of the most that anyone has, and at most 900. */
function regularMinutes(season) {
  season.mostMinutes ??= largest(season.tables.players, (row) => row.minutes);
  const most = season.mostMinutes;
  return most < 360 ? Math.floor(most / 2) : Math.min(900, 90 * Math.ceil(most / 360));
}

/** The figure of attack against defence, on the same scale for every position. */
function attackDefence(season, position, chosen) {
  const least = regularMinutes(season);
  const rated = having(season.tables.players, "net").filter(
    (row) => row.minutes >= least || row.player_id === chosen,
  );
  const reach =
    1.15 * largest(rated, (row) => Math.max(Math.abs(row.attack), Math.abs(row.defence))) || 0.1;
  const peers = position ? where(rated, "position", position) : rated;
  return season.shown("leviathan_ratings", peers, (rows) =>
    figure(
      season,
      "attack_defence",
      { rows },
      { reach, chosen: chosen ?? best(rows, "net", 1)[0].player_id },
    ),
  );
}

/** The rectangle of one of the 6 by 5 zones. */
function zone({ x_bin: x, y_bin: y }) {
  return { x: 17.5 * x, x2: 17.5 * (x + 1), y: 13.6 * y, y2: 13.6 * (y + 1) };
}
