// Who played, for how long, and how well.

const CARDS = { yellow: "Yellow card", second_yellow: "Second yellow card", red: "Red card" };
const card = (kind) =>
  h(`i.card.${kind}`, { title: CARDS[kind], role: "img", ariaLabel: CARDS[kind] });

/** A player's substitutions and cards, as `[text, card]` in the order of the match. */
function story({ season, own, clock }, row) {
  const cards = where(own("cards"), "player_id", row.player_id);
  const replaced = row.replaced_player_id
    ? ` for ${season.playerName(row.replaced_player_id)}`
    : "";
  const isSentOff = row.end_reason === "sent_off";
  const isCarded = cards.some((each) => each.card !== "yellow");
  const booking = (each) => [
    each.minute,
    `${each.card === "yellow" ? "Booked" : "Sent off"} ${clock.minute(each)}`,
    each.card,
  ];
  const events = [
    row.on_minute != null && [row.on_minute, `On ${clock.change(row.on_minute)}${replaced}`],
    ...cards.map(booking),
    isSentOff && !isCarded && booking({ minute: row.off_minute, card: "red" }),
    row.off_minute != null && !isSentOff && [row.off_minute, `Off ${clock.change(row.off_minute)}`],
  ];
  return events
    .filter(Boolean)
    .sort(([a], [b]) => a - b)
    .map((event) => event.slice(1));
}

function lineups(match) {
  const { season, sides, name } = match;
  const line = (row) => (row.is_starter ? Object.keys(POSITIONS).indexOf(row.position) : 9);
  const columns = [
    playerColumn(season),
    POSITION_COLUMN,
    {
      key: "story",
      label: "Changes and cards",
      text: (row) =>
        story(match, row)
          .map(([text]) => text)
          .join("; "),
      cell: (row) => story(match, row).map(([text, kind]) => h("small", text, kind && card(kind))),
    },
    ...minor("minutes"),
    measure("goals"),
    ...minor("assists", "shots"),
    ...["xg", "xa"].map((key) => measure(key, { digits: 2, isMinor: true })),
    ...minor(
      "key_passes",
      "completed_passes",
      "progressive_passes",
      "take_ons_won",
      "tackles",
      "interceptions",
      "aerial_duels_won",
      "saves",
    ),
    headline("action_value"),
  ];
  const sheet = ({ team_name, players }) =>
    panel(
      12,
      `${team_name}: line-up`,
      season.shown(
        "stints",
        players.toSorted((a, b) => line(a) - line(b)),
        (rows) =>
          h(
            "div.lineup",
            table(columns, rows, {
              name: `${name} ${team_name} players`,
              classOf: (row) => (row.is_starter ? "" : "substitute"),
            }),
          ),
      ),
      `Starters come first, and substitutes are shaded.${having(players, "action_value").length ? " Action value is what a player's passes, carries, shots, lost balls and balls won added to the expected goal difference." : ""}`,
    );
  return section("players", "Players", standouts(match), sides.map(sheet));
}

/** The top of the line-ups by action value or, without on-ball actions, by chances had and made. */
function standouts({ season, sides }) {
  const players = sides.flatMap((side) => side.players);
  const hasValue = having(players, "action_value").length > 0;
  const chances = having(players, "xa").length ? "xG and xA" : "xG";
  const rated = players.map((row) => ({
    ...row,
    worth: hasValue ? row.action_value : (row.xg ?? 0) + (row.xa ?? 0),
  }));
  const top = best(rated, "worth").filter(
    (row, i) => (i < 3 && row.worth > 0) || row.goals > 1 || row.saves > 5,
  );
  const deeds = (row) =>
    [
      hasValue && `${signed(row.action_value, 2)} action value`,
      row.goals > 0 && counted(row.goals, "goal"),
      row.assists > 0 && counted(row.assists, "assist"),
      row.xg >= 0.1 && `${fixed(row.xg, 2)} xG`,
      row.xa >= 0.1 && `${fixed(row.xa, 2)} xA`,
      row.saves > 0 && counted(row.saves, "save"),
    ].filter(Boolean);
  const entry = (row) => [
    season.teamName(row.team_id),
    season.playerLink(row.player_id, row.team_id),
    `: ${deeds(row).join(", ")} in ${counted(row.minutes, "minute")}.`,
  ];
  return (
    top.length > 0 &&
    panel(
      12,
      "Who played well",
      points(top.map(entry)),
      `The three with most ${hasValue ? "action value, in which a shot counts for its chance and saves for nothing" : chances}, and anyone with two goals${having(players, "saves").length ? " or six saves" : ""}. One match says what a player did, not how good they are.`,
    )
  );
}
