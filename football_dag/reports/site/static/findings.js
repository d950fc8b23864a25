// The sentences that open an opposition report. Each is left out when its model is missing.

const SITUATIONS = { open_play: "Open play", corner: "Corners", set_piece: "Other set pieces", free_kick: "Direct free kicks", penalty: "Penalties" };

/** `[topic, ...sentence]` for each thing that can be said of the team. */
function findings(team) {
  const all = [shape, instigator, shooter, partnership, passer, creating, conceding, setPieces, recentForm];
  return all.map((finding) => finding(team)).filter(Boolean);
}

function shape({ formation, formation_uses, matches, passes }) {
  if (!formation) return null;
  const used = counted(matches.filter(isUsed).length, "match", "matches");
  return ["Shape", `They started in a ${[...formation].join("–")} in ${formation_uses} of ${used}, and complete ${fixed(passes)} passes a match.`];
}

function instigator({ season, squad }) {
  const [first, second] = best(squad, "got_indirect_p90", 2);
  if (!first) return null;
  const next = second && [" Next is ", season.playerLink(second.player_id), `, with ${fixed(second.got_indirect_p90, 1)}.`];
  return ["Starts the danger", season.playerLink(first.player_id), ` sets off ${fixed(first.got_indirect_p90, 1)} entries into the danger area per 90.`, next];
}

function shooter({ season, squad }) {
  const [top] = best(squad, "xg", 1);
  if (!top?.xg) return null;
  return ["Gets the chances", season.playerLink(top.player_id), ` has ${percent(top.xg / total(squad, "xg"))} of their xG, and ${counted(top.goals, "goal")} from ${counted(top.shots, "shot")}.`];
}

function partnership({ season, own }) {
  const [top] = best(own.pairs.filter((pair) => pair.shared_minutes >= regularMinutes(season)), "jxt_p90", 1);
  return top && ["Pair to break up", season.playerLink(top.player_a_id), " and ", season.playerLink(top.player_b_id), ` add ${fixed(top.jxt_p90, 2)} xT per 90 between them, the most of any regular pair.`];
}

function passer({ season, squad }) {
  const [top] = best(squad.filter((row) => row.minutes >= regularMinutes(season)), "passes_p90", 1);
  return top && ["Sees most of the ball", season.playerLink(top.player_id), ` completes ${fixed(top.passes_p90)} passes per 90.`];
}

/** The share of one kind of threat that starts on each side of the attacking team. */
function shares(zones, key) {
  const share = (bins) => percent(total(zones.filter((row) => bins.includes(row.y_bin)), key) / total(zones, key));
  return { right: share([0, 1]), middle: share([2]), left: share([3, 4]) };
}

function creating({ own }) {
  if (!total(own.zones, "created")) return null;
  const [theirs, usual] = [shares(own.zones, "created"), shares(own.zones, "league")];
  return ["Where they attack", `${theirs.left} of their threat starts on their left and ${theirs.right} on their right; the league has ${usual.left} and ${usual.right}.`];
}

function conceding({ own }) {
  if (!total(own.zones, "conceded")) return null;
  const [theirs, usual] = [shares(own.zones, "conceded"), shares(own.zones, "league")];
  return ["Where to attack them", `${theirs.right} of the threat against them comes down their left and ${theirs.left} down their right; the league has ${usual.right} and ${usual.left}.`];
}

function setPieces({ own, team_id }) {
  const share = (isOwn) => {
    const shots = own.shots.filter((shot) => (shot.team_id === team_id) === isOwn && shot.situation !== "penalty");
    return total(shots.filter((shot) => shot.situation !== "open_play"), "xg") / total(shots, "xg");
  };
  if (Number.isNaN(share(true) + share(false))) return null;
  return ["Set pieces", `Corners and free kicks bring ${percent(share(true))} of their xG and ${percent(share(false))} of the xG against them, penalties aside.`];
}

function recentForm({ matches }) {
  const last = having(matches, "outcome").slice(-5);
  if (!last.length) return null;
  const rated = having(last, "xg_for");
  const mean = (key) => fixed(total(rated, key) / rated.length, 1);
  const chances = rated.length ? `, with ${mean("xg_for")} xG for and ${mean("xg_against")} against a match` : "";
  return ["Form", `${last.map((match) => match.outcome).join(" ")}, the latest last${chances}.`];
}
