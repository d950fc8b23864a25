// The sentences that open an opposition report. Each is left out when its model is missing.

// The briefing is about the players who took part in one of this many latest matches.
const RECENT_MATCHES = 6;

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
    absentees,
    recentForm,
  ];
  const since = team.matches.filter(isUsed).at(-RECENT_MATCHES)?.kickoff ?? "";
  const current = team.squad.filter((row) => (row.last_kickoff ?? since) >= since);
  const isCurrent = (id) => where(current, "player_id", id).length > 0;
  return all.map((finding) => finding({ ...team, current, isCurrent })).filter(Boolean);
}

function shape({ formation, formation_uses, is_formation_inferred, matches }) {
  if (!formation) return null;
  const used = counted(matches.filter(isUsed).length, "match", "matches");
  return [
    "Shape",
    `${[...formation].join("–")} in ${formation_uses} of ${used}${is_formation_inferred ? ", judged from where the players touched the ball" : ""}.`,
  ];
}

function instigator({ season, own, isCurrent }) {
  const slots = own.slots.filter((slot) => isCurrent(slot.player_id));
  const [first, second] = best(slots, "got_indirect_p90", 2);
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

function shooter({ season, squad, current }) {
  const [top] = best(current, "xg", 1);
  if (!top?.xg) return null;
  return [
    "Gets the chances",
    season.playerLink(top.player_id),
    ` has ${percent(top.xg / total(squad, "xg"))} of their xG, and ${counted(top.goals, "goal")} from ${counted(top.shots, "shot")}.`,
  ];
}

function partnership({ season, own, isCurrent }) {
  const pairs = own.pairs
    .filter((pair) => isCurrent(pair.player_a_id) && isCurrent(pair.player_b_id))
    .filter((pair) => pair.shared_minutes >= regularMinutes(season));
  const [top] = best(pairs, "jxt_p90", 1);
  return (
    top && [
      "Pair to break up",
      season.playerLink(top.player_a_id),
      " and ",
      season.playerLink(top.player_b_id),
      ` add ${fixed(top.jxt_p90, 2)} xT per 90 between them.`,
    ]
  );
}

function passer({ season, current, passes }) {
  const regulars = current.filter((row) => row.minutes >= regularMinutes(season));
  const [top] = best(regulars, "passes_p90", 1);
  return (
    top && [
      "Sees most of the ball",
      season.playerLink(top.player_id),
      ` completes ${fixed(top.passes_p90)} passes per 90; the team, ${fixed(passes)} a match.`,
    ]
  );
}

// A route stands out when its share of the threat is this far above the league's.
const CLEAR_LEAN = 0.04;

/** The route by which one kind of threat most exceeds the league. `first` is the side of lane 0. */
function lean(zones, key, first, last) {
  const share = (column, lanes) => {
    const inLanes = zones.filter((row) => lanes.includes(row.y_bin));
    return total(inLanes, column) / total(zones, column);
  };
  const routes = Object.entries({
    [`Down their ${first}`]: [0, 1],
    [`Down their ${last}`]: [3, 4],
    "Through the middle": [1, 2, 3],
    "Along the touchlines": [0, 4],
  }).map(([name, lanes]) => ({ name, own: share(key, lanes), usual: share("league", lanes) }));
  const [top] = routes.toSorted((a, b) => b.own - b.usual - (a.own - a.usual));
  if (top.own - top.usual < CLEAR_LEAN) {
    return `No route stands out: ${percent(routes[0].own)} of the threat starts on their ${first}, and ${percent(routes[1].own)} on their ${last}.`;
  }
  return `${top.name}: ${percent(top.own)} of the threat starts there, against ${percent(top.usual)} for the league.`;
}

function creating({ own: { zones } }) {
  if (!total(zones, "created")) return null;
  return ["Where they attack", lean(zones, "created", "right", "left")];
}

function conceding({ own: { zones } }) {
  if (!total(zones, "conceded")) return null;
  // The attacking side's right wing is the defending side's left.
  return ["Where to attack them", lean(zones, "conceded", "left", "right")];
}

function takers({ season, own, squad, team_id, isCurrent }) {
  const penalties = where(where(own.shots, "team_id", team_id), "situation", "penalty");
  const rows = squad.map((row) => ({
    ...row,
    penalties: where(penalties, "player_id", row.player_id).length,
  }));
  const main = (key) => {
    const top = best(rows, key).find((row) => isCurrent(row.player_id));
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

function substitute({ season, current }) {
  const [top] = best(current, "came_on", 1);
  return (
    top?.came_on > 1 && [
      "From the bench",
      season.playerLink(top.player_id),
      ` came on ${top.came_on} times, after ${fixed(top.came_on_minute)} minutes on average.`,
    ]
  );
}

function absentees({ season, squad, isCurrent }) {
  const gone = squad.filter(
    (row) => row.minutes >= regularMinutes(season) && !isCurrent(row.player_id),
  );
  const names = joined(
    gone.map((row) => season.playerLink(row.player_id)),
    ", ",
  );
  return (
    gone.length > 0 && [
      "Regulars not seen lately",
      names,
      `: no part in the last ${RECENT_MATCHES} matches, so left out of this briefing.`,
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

function recentForm({ season, matches }) {
  const last = having(matches, "outcome").slice(-5);
  if (!last.length) return null;
  const rated = having(last, "xg_for");
  const mean = (key) => fixed(total(rated, key) / rated.length, 1);
  const chances = rated.length
    ? `${mean("xg_for")} xG for and ${mean("xg_against")} against a match.`
    : "";
  const latest = matches.findLast(isUsed);
  const watch = latest && [
    " Latest: ",
    link("match", season.key, latest.match_id, latest.label),
    ".",
  ];
  return ["Form, oldest first", last.map((match) => [outcomeBadge(match), " "]), chances, watch];
}
