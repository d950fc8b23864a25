// Every measure that the tables show, named and explained once.

const POSITIONS = { GK: "goalkeepers", DF: "defenders", MF: "midfielders", FW: "forwards" };
const ESTIMATE = { hasInterval: true, isSigned: true };

const MEASURES = {
  matches: { label: "Matches", digits: 0 },
  minutes: { label: "Minutes", digits: 0, hint: "Playing time, stoppage included" },
  shots: { label: "Shots", digits: 0 },
  goals: { label: "Goals", digits: 0 },
  xg: {
    label: "xG",
    digits: 1,
    hint: "Goals that an average finisher would score from the same shots",
  },
  xg_p90: { label: "xG per 90", digits: 2, hint: "Expected goals from shots, penalties aside" },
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
    hint: "League points added over a replacement from a bottom club",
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
  passes_p90: { label: "Passes per 90", digits: 1, hint: "Completed passes" },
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
    hint: "JxT per 90 foretold from the two players' own profiles",
  },
};

const measure = (key, extra) => ({ key, ...MEASURES[key], ...extra });
const headline = (key) => measure(key, { hasBar: true });
const minor = (...keys) => keys.map((key) => measure(key, { isMinor: true }));

function playerColumn(season, key = "player_id", label = "Player") {
  return {
    key,
    label,
    text: (row) => season.playerName(row[key]),
    cell: (row) => season.playerLink(row[key]),
  };
}

function teamColumn(season, key = "team_id", label = "Team", extra = {}) {
  return {
    key,
    label,
    text: (row) => season.team(row[key])?.team_name,
    cell: (row) => season.teamLink(row[key]),
    ...extra,
  };
}

const pairColumns = (season) => [
  playerColumn(season, "player_a_id"),
  playerColumn(season, "player_b_id", "With"),
];
const POSITION_COLUMN = { key: "position", label: "Pos.", isMinor: true };

const DATE_COLUMN = {
  key: "kickoff",
  label: "Date",
  text: (match) => match.kickoff?.slice(0, 10),
  cell: (match) => h("span.unbroken", day(match.kickoff)),
};

const isUsed = (match) => match.minutes != null;
const scoreOf = (match) =>
  match.is_played ? `${fixed(match.home_goals)}–${fixed(match.away_goals)}` : "v";

const outcomeBadge = ({ outcome }) =>
  outcome && h(`span.badge${{ W: ".good", L: ".bad", D: "" }[outcome]}`, outcome);

/** `label`, as a link if the match has a page, and else with the reason for having none. */
function matchLink(season, match, label) {
  if (isUsed(match)) return h("span.unbroken", link("match", season.key, match.match_id, label));
  return h(
    "span.unbroken",
    { title: match.reason ?? "" },
    label,
    match.is_played && h("small", "set aside"),
  );
}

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

/** The rectangle of one of the 6 by 5 zones, or of its mirror image for the side without the ball. */
function zone({ x_bin, y_bin }, isMirrored) {
  const [x, y] = isMirrored ? [5 - x_bin, 4 - y_bin] : [x_bin, y_bin];
  return { x: 17.5 * x, x2: 17.5 * (x + 1), y: 13.6 * y, y2: 13.6 * (y + 1) };
}
