// A team, as an opposition report. A brief is this page, on some of the team's matches.

showPage(async () => {
  const season = await Season.open();
  const row = found(season.team(asked.get("id")), "team");
  const team = teamOf(season, row, await season.load("team", row.team_id));
  const kind = BRIEF ? "Opposition brief" : "Opposition report";
  const record = row.played
    ? `Won ${row.won}, drawn ${row.drawn}, lost ${row.lost}. Scored ${row.goals_for}, conceded ${row.goals_against}.`
    : "No match played yet.";
  return {
    season,
    kicker: [`${kind} · `, link("league", season.key, null, season.title)],
    title: row.team_name,
    summary: [BRIEF && `${BRIEF.scope}. `, record],
    tiles: headlines(team),
    notices: [
      row.is_thin &&
        row.played > 0 &&
        `Too little evidence: ${matchCount(row.used)} to go on. These figures say what happened, not how ${row.team_name} usually play, so there are no ranks and no advice.`,
      lacking(season, team.chosen),
      !season.hasPlayers && RESULTS_ONLY,
    ],
    sections: teamSections(team),
  };
});

function teamOf(season, row, own) {
  const ratings = (id) => where(season.spells(id), "team_id", row.team_id)[0];
  const matches = matchesOf(season, row.team_id, own.schedule);
  season.ownTeamId = row.team_id;
  season.absent = new Set(own.absent.map((each) => each.player_id));
  return {
    ...row,
    season,
    own,
    squad: own.squad.map((each) => ({ ...ratings(each.player_id), ...each })),
    matches,
    chosen: where(matches, "is_chosen", true),
    recent: where(matches, "is_recent", true).length,
    isPart: matches.some((match) => match.is_played && !match.is_chosen),
  };
}

function teamSections(team) {
  const ofPlayers = [threat, shooting, setPieces, circuits, partnerships, squad];
  const parts = [briefing, ...(team.season.hasPlayers && team.used ? ofPlayers : []), form];
  if (!team.is_thin) parts.splice(BRIEF ? 1 : -1, 0, changes);
  return parts.map((part) => part(team));
}

function headlines(team) {
  const rivals = where(team.season.tables.teams, "is_ranked", true);
  const ranked = (key, label, value = team[key]) => {
    const sign = MEASURES[key].isLowGood ? -1 : 1;
    const rated = having(rivals, key);
    const place = 1 + rated.filter((other) => sign * other[key] > sign * value).length;
    const rank = place > 1 ? `${ordinal(place)} best` : "best";
    const [change] = where(team.own.changes, "measure", key);
    const note = team.isPart
      ? change && `${fixed(change.rest, 2)} in the rest`
      : team.is_ranked && !team.is_thin && `${rank} of ${rated.length}`;
    return [label, fixed(value, 2), note];
  };
  const whole = team.isPart ? ", whole season" : "";
  return tiles(
    [
      `Place${whole}`,
      team.rank && ordinal(team.rank),
      team.expected_rank && `${ordinal(team.expected_rank)} by chances`,
    ],
    [
      `Points${whole}`,
      fixed(team.points),
      team.expected_points != null && `${fixed(team.expected_points, 1)} expected`,
    ],
    ranked("xg_for", "xG for, a match"),
    ranked("xg_against", "xG against, a match"),
    ranked("xt_for", "xT created, per 90"),
    ranked("xt_against", "xT conceded, per 90"),
  );
}

function briefing(team) {
  const said = findings(team);
  return (
    said.length > 0 &&
    section("briefing", "Briefing", panel(12, "What to know first", points(said)))
  );
}

function squad({ season, squad, team_name, recent, regular_minutes, isPart }) {
  const columns = [
    playerColumn(season),
    POSITION_COLUMN,
    measure("minutes"),
    measure("goals"),
    ...minor("xg", "shots", "assists", "xa", "completed_passes_p90", "xt_p90", "action_value_p90"),
    ...minor("starts", "came_on", "came_on_minute"),
    headline("xpar"),
  ];
  return section(
    "squad",
    "Squad",
    panel(
      12,
      "Every player",
      season.shown("stints", squad, (rows) =>
        table(columns, rows, {
          sort: "minutes",
          limit: 22,
          filters: true,
          name: `${team_name} ${season.season} squad`,
        }),
      ),
      `Regulars have ${fixed(regular_minutes)} minutes; rates from fewer are unreliable. Not seen lately is no part in their last ${matchCount(recent)}. xPAR is the points added over a replacement${isPart ? " in the whole season" : ""}, with its 95% interval.`,
    ),
  );
}
