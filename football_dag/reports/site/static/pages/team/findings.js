// The sentences that open an opposition report. Each is left out when its model is missing.

/** `[topic, ...sentence]` for each thing that can be said of the team. */
function findings(team) {
  const all = [
    shape,
    creating,
    conceding,
    instigator,
    shooter,
    partnership,
    passer,
    setPieces,
    takers,
    substitute,
    recentForm,
    lastMatch,
  ];
  return all.map((finding) => finding(team)).filter(Boolean);
}

function shape({ formation, formation_uses, is_formation_inferred, matches }) {
  if (!formation) return null;
  const used = counted(matches.filter(isUsed).length, "match", "matches");
  return [
    "Shape",
    `${[...formation].join("–")} in ${formation_uses} of ${used}${is_formation_inferred ? ", judged from where the players touched the ball" : ""}.`,
  ];
}

function instigator({ season, own }) {
  const [first, second] = best(own.slots, "got_indirect_p90", 2);
  if (!first) return null;
  const next = second && [
    " Next is ",
    season.playerLink(second.player_id),
    `, with ${fixed(second.got_indirect_p90, 1)}.`,
  ];
  return [
    "Starts the danger",
    season.playerLink(first.player_id),
    `'s place (${first.role}) sets off ${fixed(first.got_indirect_p90, 1)} entries into the danger area per 90.`,
    next,
  ];
}

function shooter({ season, squad }) {
  const [top] = best(squad, "xg", 1);
  if (!top?.xg) return null;
  return [
    "Gets the chances",
    season.playerLink(top.player_id),
    ` has ${percent(top.xg / total(squad, "xg"))} of their xG, and ${counted(top.goals, "goal")} from ${counted(top.shots, "shot")}.`,
  ];
}

function partnership({ season, own }) {
  const [top] = best(
    own.pairs.filter((pair) => pair.shared_minutes >= regularMinutes(season)),
    "jxt_p90",
    1,
  );
  return (
    top && [
      "Pair to break up",
      season.playerLink(top.player_a_id),
      " and ",
      season.playerLink(top.player_b_id),
      ` add ${fixed(top.jxt_p90, 2)} xT per 90 between them, the most of any regular pair.`,
    ]
  );
}

function passer({ season, squad, passes }) {
  const [top] = best(
    squad.filter((row) => row.minutes >= regularMinutes(season)),
    "passes_p90",
    1,
  );
  return (
    top && [
      "Sees most of the ball",
      season.playerLink(top.player_id),
      ` completes ${fixed(top.passes_p90)} passes per 90; the team, ${fixed(passes)} a match.`,
    ]
  );
}

// A side stands out when its share of the threat is this far above the league's.
const CLEAR_LEAN = 0.04;

/** How one kind of threat splits between two flanks, each given by its lanes and its name. */
function lean(zones, key, flanks) {
  const share = (column, lanes) =>
    total(
      zones.filter((row) => lanes.includes(row.y_bin)),
      column,
    ) / total(zones, column);
  const [more, less] = flanks
    .map(([lanes, side]) => ({ side, share: share(key, lanes), usual: share("league", lanes) }))
    .sort((a, b) => b.share - b.usual - (a.share - a.usual));
  if (more.share - more.usual < CLEAR_LEAN) {
    return `No side stands out: ${percent(more.share)} of the threat starts on their ${more.side}, and ${percent(less.share)} on their ${less.side}.`;
  }
  return `Down their ${more.side}: ${percent(more.share)} of the threat starts there, against ${percent(more.usual)} for the league.`;
}

// The attacking side's right wing is the defending side's left.
const creating = ({ own }) =>
  total(own.zones, "created") > 0 && [
    "Where they attack",
    lean(own.zones, "created", [
      [[0, 1], "right"],
      [[3, 4], "left"],
    ]),
  ];
const conceding = ({ own }) =>
  total(own.zones, "conceded") > 0 && [
    "Where to attack them",
    lean(own.zones, "conceded", [
      [[0, 1], "left"],
      [[3, 4], "right"],
    ]),
  ];

function takers({ season, own, squad, team_id }) {
  const penalties = where(where(own.shots, "team_id", team_id), "situation", "penalty");
  const rows = squad.map((row) => ({
    ...row,
    penalties: where(penalties, "player_id", row.player_id).length,
  }));
  const main = (key) => {
    const [top] = best(rows, key, 1);
    return (
      top?.[key] > 0 && [
        season.playerLink(top.player_id),
        ` took ${top[key]} of their ${total(rows, key)} ${key}. `,
      ]
    );
  };
  const sentences = ["corners", "penalties"].map(main).filter(Boolean);
  return sentences.length > 0 && ["Takers", sentences];
}

function substitute({ season, squad }) {
  const [top] = best(squad, "came_on", 1);
  return (
    top?.came_on > 1 && [
      "From the bench",
      season.playerLink(top.player_id),
      ` came on most: ${top.came_on} times, after ${fixed(top.came_on_minute)} minutes on average.`,
    ]
  );
}

function lastMatch({ season, matches }) {
  const last = matches.findLast(isUsed);
  return (
    last && [
      "Last match",
      link("match", season.key, last.match_id, last.label),
      ` on ${day(last.kickoff)}: the eleven, and the moments to watch.`,
    ]
  );
}

function setPieces({ own, team_id }) {
  const share = (isOwn) => {
    const shots = own.shots.filter(
      (shot) => (shot.team_id === team_id) === isOwn && shot.situation !== "penalty",
    );
    return (
      total(
        shots.filter((shot) => shot.situation !== "open_play"),
        "xg",
      ) / total(shots, "xg")
    );
  };
  if (Number.isNaN(share(true) + share(false))) return null;
  return [
    "Set pieces",
    `Corners and free kicks bring ${percent(share(true))} of their xG and ${percent(share(false))} of the xG against them, penalties aside.`,
  ];
}

function recentForm({ matches }) {
  const last = having(matches, "outcome").slice(-5);
  if (!last.length) return null;
  const rated = having(last, "xg_for");
  const mean = (key) => fixed(total(rated, key) / rated.length, 1);
  const chances = rated.length
    ? `${mean("xg_for")} xG for and ${mean("xg_against")} against a match.`
    : "";
  return ["Form, oldest first", last.map((match) => [outcomeBadge(match), " "]), chances];
}
