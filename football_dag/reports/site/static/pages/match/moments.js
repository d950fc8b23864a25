// The moments of a match to find on video.

const EVENTS = {
  goal: "Goal",
  own_goal: "Own goal in their favour",
  shot: "Chance missed",
  pass: "Pass",
  cross: "Cross",
  carry: "Carry",
  red: "Red card",
  second_yellow: "Red card, a second yellow",
};
const UNTIMED =
  "The source gives whole minutes and no periods, so stoppage time runs on: 49′ may be 45+4′.";

function moments({ season, own, clock, name }) {
  const event = (row) => {
    const situation =
      row.situation && row.situation !== "open_play" ? ` (${row.situation.replace("_", " ")})` : "";
    return (EVENTS[row.kind] ?? inWords(row.kind)) + situation;
  };
  const timed = (key, label, extra) => ({
    key,
    label,
    text: (row) => clock[key](row),
    order: (row) => row.minute,
    ...extra,
  });
  const columns = [
    timed("minute", "Minute", { cell: (row) => h("b", clock.minute(row)) }),
    timed("period", "Period", { isMinor: true }),
    timed("onScreen", "Clock", { isMinor: true }),
    teamColumn(season),
    {
      key: "kind",
      label: "Event",
      text: event,
      cell: (row) => (isGoal(row) || isDismissal(row) ? h("b", event(row)) : event(row)),
    },
    playerColumn(season),
    {
      key: "other_id",
      label: "With",
      hint: "Who set up the shot, or received the pass",
      isMinor: true,
      text: (row) => row.other_id && season.playerName(row.other_id),
      cell: (row) => row.other_id && season.playerLink(row.other_id, row.team_id),
    },
    { key: "xt", label: "xT added", digits: 2, hasBar: true, isMinor: true },
    { key: "xg", label: "xG", digits: 2, hasBar: true },
  ];
  const inOrder = [...own("best_moves"), ...own("moments")].sort((a, b) => a.minute - b.minute);
  const rest = own("best_moves").length
    ? ", the five best chances missed, and the six moves that added most threat"
    : ", and the five best chances missed";
  return section(
    "moments",
    "Moments",
    panel(
      12,
      "To find on video",
      season.shown("shots", inOrder, (rows) => table(columns, rows, { name: `${name} moments` })),
      `Every goal and red card${rest}. ${clock.isTimed ? "The clock is a broadcast's: the second half starts at 45:00." : UNTIMED}`,
    ),
  );
}
