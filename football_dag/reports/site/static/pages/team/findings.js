// The sentences that open an opposition report. None works anything out: each quotes a row of a
// table on the same page, in that table's own format, and is left out when the table is missing.

/** `[topic, ...sentence]` for each thing that can be said of the team. */
function findings(team) {
  const advice = [
    blend,
    shape,
    changed,
    creating,
    conceding,
    instigator,
    shooter,
    partnership,
    passer,
    setPieceShares,
    takers,
    substitute,
    absentees,
  ];
  const isCurrent = (id) => !team.season.absent.has(id);
  const current = team.squad.filter((row) => isCurrent(row.player_id));
  return [nextMatch, recentForm, ...(team.is_thin ? [] : advice)]
    .map((finding) => finding({ ...team, current, isCurrent }))
    .filter(Boolean);
}

const quoted = (row, key) => formatted(MEASURES[key], row[key]);

function nextMatch({ season, matches }) {
  const [next] = comingOf(matches);
  if (!next) return BRIEF && ["Next match", "None is listed, so there is nothing to forecast."];
  const venue = { Home: "At home to ", Away: "Away to ", Neutral: "Against " }[next.venue];
  const forecast =
    next.win_chance != null &&
    ` They win ${chance(next.win_chance)}, draw ${chance(next.forecast_draw)} and lose ${chance(next.loss_chance)} of such matches, with ${fixed(next.forecast_for, 1)} goals for and ${fixed(next.forecast_against, 1)} against.`;
  return [
    "Next match",
    venue,
    season.teamLink(next.opponent_id),
    next.kickoff && `, ${day(next.kickoff)}`,
    ".",
    forecast,
  ];
}

function recentForm({ season, chosen, isPart }) {
  const last = chosen.slice(-5);
  if (!last.length) return null;
  const latest = last.at(-1);
  return [
    "Form, oldest first",
    last.map((match) => [outcomeBadge(match), " "]),
    isPart ? "Latest of these: " : "Latest: ",
    matchLink(season, latest, latest.label),
    ".",
  ];
}

function blend({ own: { managers } }) {
  if (managers.length < 2) return null;
  const [latest] = managers;
  const cure = BRIEF ? "" : " football-dag report --team with --manager keeps to one.";
  return [
    "Managers",
    `These figures blend ${managers.length} managers. The latest, ${latest.manager_name}, had ${latest.matches} of the ${total(managers, "matches")} matches.${cure}`,
  ];
}

function shape({ own: { shapes } }) {
  if (!shapes.length) return null;
  const [usual, ...others] = shapes;
  const next = others.length ? `, then ${shapesInWords(others.slice(0, 2))}` : "";
  const how = shapes.some((row) => row.is_inferred)
    ? " Judged from where the players touched the ball."
    : "";
  return [
    "Shape",
    `${formation(usual.formation)} in ${usual.uses} of ${matchCount(total(shapes, "uses"))}${next}.${how}`,
  ];
}

function changed(team) {
  const { changes } = team.own;
  const [largest] = best(changes, "errors", 1);
  if (!largest) return null;
  const moved = (row) => {
    const column = MEASURES[row.measure];
    return ` ${column.label}: ${formatted(column, row.now)}, from ${formatted(column, row.rest)}.`;
  };
  const clear = best(where(changes, "is_clear", true), "errors", 3);
  const opening = capitalised(comparedOf(team).join(" against "));
  return clear.length
    ? ["What changed", `${opening}.`, clear.map(moved)]
    : [
        "What changed",
        `${opening}: no change is beyond chance. The nearest is`,
        moved(largest).replace(/^ [A-Z]/, (letter) => letter.toLowerCase()),
      ];
}

/** The lane furthest above the average side's, and the deepest orange on the map. */
function route({ lanes, zones }, isOwn) {
  const [top, ...others] = best(where(lanes, "is_own", isOwn), "gap");
  if (!top) return null;
  const lane = `their ${LANES[top.y_bin]}: ${fixed(top.value, 2)} xT per 90, ${signedPercent(top.gap)} on the average side`;
  const clear = where(others, "is_clear", true);
  const also = listed(clear.map((row) => `${LANES[row.y_bin]} (${signedPercent(row.gap)})`)).join(
    "",
  );
  const level = top.gap < 0 ? "Every lane is below average" : "No whole lane is well above average";
  const opening = !top.is_high
    ? `${level}; the highest is ${lane}.`
    : others.every((row) => row.is_high)
      ? `Every lane is above average, and most of all ${lane}.`
      : top.is_clear
        ? `${capitalised(lane)}.${also && ` Also the ${also}.`}`
        : `Perhaps ${lane}, but that varies too much by match to be sure.${also && ` Steadier: the ${also}.`}`;
  const zone = where(zones, "is_own", isOwn).find((row) => row.gap > 0);
  return zone
    ? `${opening} The zone of deepest orange: ${LANES[zone.y_bin]}, ${DEPTHS[zone.x_bin]} (${signedPercent(zone.gap)}).`
    : opening;
}

const routeFinding = (topic, isOwn) => (team) => {
  const sentence = route(team.own, isOwn);
  return sentence && [topic, sentence];
};
const creating = routeFinding("Where they attack", true);
const conceding = routeFinding("Where they concede", false);

function instigator({ season, own, current }) {
  const [first, second] = best(own.slots, "got_indirect_p90", 2);
  if (!first) return mover(season, current);
  const place = (slot) => {
    const notes = [slot.role, standIn(season, slot)].filter(Boolean).join(", ");
    return slot.player_id
      ? [season.playerLink(slot.player_id), `'s place (${notes})`]
      : `A place with no holder now (${slot.role})`;
  };
  return [
    "Starts the danger",
    place(first),
    ` sets off ${quoted(first, "got_indirect_p90")} entries into the danger area per 90. Next: `,
    place(second),
    `, with ${quoted(second, "got_indirect_p90")}.`,
  ];
}

/** With too few matches for circuits, who moves the ball to most effect. */
function mover(season, current) {
  const [top] = best(where(current, "is_regular", true), "xt_p90", 1);
  return (
    top && [
      "Moves the ball",
      season.playerLink(top.player_id),
      ` adds most threat of the regulars: ${quoted(top, "xt_p90")} xT per 90.`,
    ]
  );
}

function shooter({ season, current }) {
  const [top] = best(current, "xg", 1);
  return (
    top?.xg > 0 && [
      "Gets the chances",
      season.playerLink(top.player_id),
      ` has ${quoted(top, "xg")} xG, and ${counted(top.goals, "goal")} from ${counted(top.shots, "shot")}.`,
    ]
  );
}

function partnership(team) {
  const { season, isCurrent } = team;
  const pairs = regularPairs(team).filter(
    (pair) => isCurrent(pair.player_a_id) && isCurrent(pair.player_b_id),
  );
  const [top] = best(pairs, "jxt_p90", 1);
  return (
    top && [
      "Pair to break up",
      season.playerLink(top.player_a_id),
      " and ",
      season.playerLink(top.player_b_id),
      ` add ${quoted(top, "jxt_p90")} xT per 90 between them.`,
    ]
  );
}

function passer({ season, current }) {
  const [top] = best(where(current, "is_regular", true), "completed_passes_p90", 1);
  return (
    top && [
      "Sees most of the ball",
      season.playerLink(top.player_id),
      ` completes ${quoted(top, "completed_passes_p90")} passes per 90, the most of the regulars.`,
    ]
  );
}

function setPieceShares({ own }) {
  const rows = having(where(own.situations, "situation", "set_pieces"), "share");
  const parts = rows
    .toReversed()
    .map((row) => `${percent(row.share)} of ${row.is_own ? "their xG" : "the xG against them"}`);
  return (
    rows.length > 0 && [
      "Set pieces",
      `They bring ${parts.join(" and ")}; for the average side, ${percent(rows[0].usual_share)}.`,
    ]
  );
}

function takers({ season, own, isCurrent }) {
  const main = (key) => {
    const top = best(own.takers, key).find((row) => isCurrent(row.player_id));
    return (
      top?.[key] > 0 && [
        season.playerLink(top.player_id),
        ` took ${top[key]} of ${counted(total(own.takers, key), { corners: "corner", penalties: "penalty" }[key], key)}. `,
      ]
    );
  };
  const sentences = ["corners", "penalties"].map(main).filter(Boolean);
  return sentences.length > 0 && ["Takers", sentences];
}

function substitute({ season, current }) {
  const [top] = best(current, "came_on", 1);
  return (
    top?.came_on > 2 && [
      "From the bench",
      season.playerLink(top.player_id),
      ` came on ${top.came_on} times, usually around the ${ordinal(top.came_on_minute)} minute.`,
    ]
  );
}

function absentees({ season, squad, recent, isCurrent }) {
  const gone = squad.filter((row) => row.is_regular && !isCurrent(row.player_id));
  return (
    gone.length > 0 && [
      "Regulars not seen lately",
      listed(gone.map((row) => season.playerLink(row.player_id))),
      `: no part in their last ${matchCount(recent)}, so this briefing passes them over.`,
    ]
  );
}
