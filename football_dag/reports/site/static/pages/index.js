// The first page: every league-season, with its teams.

showPage(async () => {
  const { people, entries } = await everyone();
  const seasons = [...new Set(CATALOGUE.map((each) => each.season))];
  return {
    kicker: "Analytics report",
    title: "Leagues, teams and players",
    summary: CATALOGUE.length
      ? "Open a league for its tables and leaderboards, or a team for its opposition report."
      : "The lake has no data. Bring some in with football-dag add, and build.",
    tiles: tiles(
      ["League-seasons", fixed(CATALOGUE.length)],
      ["Teams", fixed(where(people, "clubs", null).length)],
      ["Players", fixed(having(people, "clubs").length)],
    ),
    sections: [
      ...seasons.map((season) => {
        const leagues = where(CATALOGUE, "season", season);
        const cards = leagues.map((each) =>
          leagueCard(each, entries, 12 / Math.min(3, leagues.length)),
        );
        return section(`season-${season}`, season.replace("-", "/"), cards);
      }),
      glossary(),
    ],
  };
});

function leagueCard(season, entries, span) {
  if (!season.is_built)
    return panel(span, season.name, absent("Not built yet. football-dag status says why."));
  const teams = where(where(entries, "season", CATALOGUE.indexOf(season)), "page", "team");
  const links = h(
    "ul.links",
    teams.map((team) => h("li", link("team", season.key, team.id, team.name))),
  );
  const more = [
    link("league", season.key, null, "Table and leaderboards"),
    " · ",
    link("trust", season.key, null, "How far to trust it"),
  ];
  return panel(
    span,
    link("league", season.key, null, season.name),
    h("div", h("p.lead", more), links),
    season.credit,
  );
}

function glossary() {
  const terms = {
    "xG, expected goals": "The chance that a shot scores, from what was known as it was struck.",
    "xT, expected threat":
      "How much a pass or carry raised the chance of scoring before the ball is lost.",
    "Action value":
      "What everything a player did on the ball, balls won and lost included, added to the expected goal difference.",
    "JxT, joint threat":
      "The xT that two team-mates add while the ball goes between them: their chemistry.",
    "GoT, generation of threat":
      "How many entries into the danger area a player's touches set off, directly or through others.",
    "Net, Attack and Defence":
      "A player's effect on xG for and against, with team-mates, opponents, manager, venue and score held equal, and their own actions weighed in (Leviathan).",
    "xPAR, points above replacement":
      "The points that a player added over one of the same role at the weakest teams, in the same minutes.",
  };
  const list = points(Object.entries(terms), ".terms");
  return section("measures", "The measures", panel(12, "Seven ideas cover the whole report", list));
}
