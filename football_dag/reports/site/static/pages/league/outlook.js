// What is still to come: the forecasts of the fixtures, and the projection of the table.

function outlook(season) {
  const coming = comingOf(namedMatches(season));
  const { projection } = season.tables;
  if (!coming.length && !total(projection, "matches_left")) return null;
  const unlisted = total(projection, "matches_unlisted") / 2;
  const assumed = unlisted
    ? ` The source leaves ${matchCount(unlisted)} unlisted, taken as still to come so that all meet twice.`
    : "";
  const fixtures = [
    { ...DATE_COLUMN, isMinor: true },
    teamColumn(season, "home_team_id", "Home"),
    teamColumn(season, "away_team_id", "Away"),
    chanceColumn("forecast_home_win", "Home win"),
    chanceColumn("forecast_draw", "Draw"),
    chanceColumn("forecast_away_win", "Away win"),
    { key: "forecast_home_goals", label: "Home goals", digits: 1, isMinor: true },
    { key: "forecast_away_goals", label: "Away goals", digits: 1, isMinor: true },
  ];
  const finish = [
    teamColumn(season),
    { key: "points", label: "Points now", digits: 0, isMinor: true },
    { key: "matches_left", label: "To play", digits: 0, isMinor: true },
    { key: "projected_points", label: "Final points", digits: 0, hasInterval: true },
    chanceColumn("title_chance", "Title"),
    chanceColumn("top_four_chance", "Top four"),
    chanceColumn("bottom_three_chance", "Bottom three"),
  ];
  const places = projection.flatMap(({ team_id, place_chances }) =>
    place_chances.map((value, i) => ({
      team_id,
      team_name: season.teamName(team_id),
      place: i + 1,
      value,
    })),
  );
  return section(
    "forecasts",
    "Forecasts",
    coming.length > 0 &&
      panel(
        12,
        "The coming matches",
        table(fixtures, coming, { limit: 10, filters: true, name: `${season.title} forecasts` }),
        "Chances, and the goals to expect, from the matches played so far. Bookmakers' odds play no part.",
      ),
    panel(
      places.length ? 6 : 12,
      "Where they will finish",
      season.shown("season_projection", projection, (rows) =>
        table(finish, rows, { name: `${season.title} projection` }),
      ),
      `From playing out the remaining fixtures many times. Small figures are 90% intervals.${assumed}`,
    ),
    places.length > 0 &&
      panel(
        6,
        "The chance of each place",
        figure(season, "places", { rows: places }, { lines: projection.length }),
        "Darker is likelier. A long pale row is a finish that is still wide open.",
      ),
  );
}
