// Results and fixtures, as every page writes them.

const RESULTS_ONLY =
  "This source has results alone, so there is nothing on players, shots or passes.";

const isUsed = (match) => match.minutes != null;
const isSetAside = (match) => Boolean(match.is_played) && !isUsed(match);
const isComing = (match) => ["not yet played", "postponed"].includes(match.state);
const matchCount = (count) => counted(count, "match", "matches");

/** `2–1`, with any extra time or shoot-out, the goals of `us` first. */
function scoreOf(match, us = "home") {
  if (!match.is_played) return isComing(match) ? "v" : (match.state ?? "no result");
  const ends = us === "home" ? ["home", "away"] : ["away", "home"];
  const both = (kind) => ends.map((end) => fixed(match[`${end}_${kind}`])).join("–");
  if (match.home_penalties != null) return `${both("goals")} (${both("penalties")} pens)`;
  return both("goals") + (match.has_extra_time ? " (aet)" : "");
}

const fixtureOf = (season, match) =>
  [match.home_team_id, match.away_team_id]
    .map((id) => season.teamName(id))
    .join(` ${scoreOf(match)} `);

/** The team's matches in order, each seen from its side. */
function matchesOf(season, id, schedule) {
  const listed = new Map(season.tables.matches.map((match) => [match.match_id, match]));
  return schedule.map((row) => {
    const match = listed.get(row.match_id);
    const [us, them] = match.home_team_id === id ? ["home", "away"] : ["away", "home"];
    const opponent_id = match[`${them}_team_id`];
    const margin = Math.sign(match[`${us}_goals`] - match[`${them}_goals`]);
    return {
      ...match,
      ...row,
      opponent_id,
      venue: match.is_neutral ? "Neutral" : capitalised(us),
      outcome: match.is_played ? "LDW"[1 + margin] : null,
      score: scoreOf(match, us),
      label: `${season.teamName(opponent_id)}, ${scoreOf(match, us)}`,
      xg_for: match[`${us}_xg`],
      xg_against: match[`${them}_xg`],
      win_chance: match[`forecast_${us}_win`],
      loss_chance: match[`forecast_${them}_win`],
      forecast_for: match[`forecast_${us}_goals`],
      forecast_against: match[`forecast_${them}_goals`],
    };
  });
}

/** Those still to play, the soonest first. One whose date has passed was put off, and comes last. */
function comingOf(matches) {
  const today = matches.findLast((match) => match.is_played)?.kickoff ?? "";
  const isLate = (match) => !match.kickoff || match.kickoff < today || match.state === "postponed";
  return matches.filter(isComing).sort((a, b) => isLate(a) - isLate(b));
}

/** What totals over these matches leave out, as a sentence, or nothing. */
function lacking(season, matches) {
  const aside = matches.filter(isSetAside);
  const goals = total(matches.filter(isUsed), "missing_goals");
  const named = aside.slice(0, 3).map((match) => fixtureOf(season, match));
  const list = named.join("; ") + (aside.length > 3 ? `; and ${aside.length - 3} more` : "");
  const sentences = [
    aside.length > 0 &&
      `Players' and models' figures lack ${matchCount(aside.length)} that ${aside.length === 1 ? "was" : "were"} set aside (${list}). Results count ${aside.length === 1 ? "it" : "them"}.`,
    goals > 0 &&
      `Players' totals lack ${counted(goals, "goal")} that the scores have and the events do not.`,
  ];
  return sentences.filter(Boolean).join(" ") || null;
}

const DATE_COLUMN = {
  key: "kickoff",
  label: "Date",
  text: (match) => match.kickoff?.slice(0, 10),
  cell: (match) => h("span.unbroken", day(match.kickoff)),
};

const outcomeBadge = ({ outcome }) =>
  outcome && h(`span.badge${{ W: ".good", L: ".bad", D: "" }[outcome]}`, outcome);

/** `label`, as a link if the match has a page, and else with the reason for having none. */
function matchLink(season, match, label) {
  if (isUsed(match))
    return season.hasPlayers ? link("match", season.key, match.match_id, label) : label;
  return h(
    "span",
    { title: match.reason ?? "" },
    label,
    isSetAside(match) && h("small", " (set aside)"),
  );
}

const scoreColumn = (season) => ({
  key: "score",
  label: "Score",
  text: (match) => match.score ?? scoreOf(match),
  cell: (match) => matchLink(season, match, h("b", match.score ?? scoreOf(match))),
});
