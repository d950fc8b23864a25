// Tables that sort and filter.

/**
 * A column is `{key, label}` and optionally: `digits` (it is a number), `isSigned`, `isLowGood`,
 * `hasInterval` (rows have `<key>_low` and `_high`), `hasBar`, `hint`, `cell(row)` for what is
 * shown, `text(row)` for what is sorted and saved, and `isMinor` to drop it on a phone.
 *
 * Options: `sort` (a key), `limit`, `name` (offers a download), `filters` (adds the controls),
 * `minutes` (the least that a player needs at first), `isRanked`.
 */
function table(columns, rows, options = {}) {
  const shown = columns.filter((column) => rows.some((row) => valueOf(column, row) != null));
  const sortedBy = shown.find((column) => column.key === options.sort);
  const state = { column: sortedBy, sign: sortedBy && firstSign(sortedBy), limit: options.limit };
  const filters = options.filters ? rowFilters(rows, options, () => fill()) : [];
  const [head, body] = [h("tr"), h("tbody")];
  const more = h("button", { onclick: showMore });

  function chosen() {
    const kept = rows.filter((row) => filters.every((filter) => filter.keeps(row)));
    return state.column ? kept.sort(comparison(state.column, state.sign)) : kept;
  }

  function showMore() {
    state.limit += 100;
    fill();
  }

  function sortBy(column) {
    state.sign = column === state.column ? -state.sign : firstSign(column);
    state.column = column;
    fill();
  }

  function fill() {
    const kept = chosen();
    const reaches = new Map(shown.map((column) => [column, reachOf(column, kept)]));
    const line = (row, index) =>
      h(
        "tr",
        options.isRanked && h("td.rank", index + 1),
        shown.map((column) =>
          h(`td${classesOf(column)}`, cellOf(column, row, reaches.get(column))),
        ),
      );
    const nothing = h(
      "tr",
      h("td.nothing", { colSpan: shown.length + 1 }, "No row passes these filters."),
    );
    body.replaceChildren(...(kept.length ? kept.slice(0, state.limit).map(line) : [nothing]));
    headers.forEach((header, i) => {
      header.ariaSort =
        shown[i] !== state.column ? null : state.sign > 0 ? "ascending" : "descending";
    });
    more.hidden = !(kept.length > state.limit);
    more.textContent = `Show more (${fixed(kept.length)} in all)`;
  }

  const headers = shown.map((column) =>
    h(
      `th${classesOf(column)}`,
      { scope: "col" },
      h("button", { title: column.hint ?? "", onclick: () => sortBy(column) }, column.label),
    ),
  );
  head.append(...(options.isRanked ? [h("th.rank", "#")] : []), ...headers);
  fill();
  const save =
    options.name &&
    h("button", { onclick: () => download(options.name, csv(shown, chosen())) }, "Download CSV");
  return h(
    "div.table",
    filters.length > 0 &&
      h(
        "div.controls",
        filters.map((filter) => filter.control),
      ),
    h("div.scroll", h("table", h("thead", head), body)),
    h("div.controls.after", more, save),
  );
}

const valueOf = (column, row) => (column.text ? column.text(row) : row[column.key]);
const isNumeric = (column) => column.digits != null;
const firstSign = (column) => (isNumeric(column) && !column.isLowGood ? -1 : 1);
const classesOf = (column) =>
  (isNumeric(column) ? ".number" : "") + (column.isMinor ? ".minor" : "");

/** Rows without a value come last, whichever way the table is sorted. */
function comparison(column, sign) {
  return (first, second) => {
    const [a, b] = [valueOf(column, first), valueOf(column, second)];
    if (a == null || b == null) return (a == null) - (b == null);
    return sign * (isNumeric(column) ? a - b : String(a).localeCompare(String(b)));
  };
}

function formatted(column, value) {
  return (column.isSigned ? signed : fixed)(value, column.digits);
}

function intervalOf(column, row) {
  const [low, high] = [row[`${column.key}_low`], row[`${column.key}_high`]];
  const isKnown = column.hasInterval && low != null && high != null;
  return isKnown ? `${formatted(column, low)} to ${formatted(column, high)}` : null;
}

function cellOf(column, row, reach) {
  const value = valueOf(column, row);
  if (column.cell) return column.cell(row);
  if (!isNumeric(column) || value == null) return value ?? NO_VALUE;
  const interval = intervalOf(column, row);
  const number = h("span.value", formatted(column, value), interval && h("small", interval));
  return column.hasBar ? h("div.barred", bar(column.key, row, reach), number) : number;
}

/** The range that a column's bars must cover. */
function reachOf(column, rows) {
  const keys = column.hasBar ? [column.key, `${column.key}_low`, `${column.key}_high`] : [];
  const extreme = (sign) =>
    largest(rows, (row) => Math.max(...keys.map((key) => sign * (row[key] ?? 0))));
  return [-extreme(-1), extreme(1)];
}

/** A bar from zero or, where there is an interval, a band with a dot. */
function bar(key, row, [least, most]) {
  const at = (value) => (100 * (value - least)) / (most - least || 1);
  const stretch = (kind, from, to) =>
    h(`i.${kind}`, {
      style: `left: ${at(Math.min(from, to))}%; right: ${100 - at(Math.max(from, to))}%`,
    });
  const [value, low, high] = [row[key], row[`${key}_low`], row[`${key}_high`]];
  if (low == null) return h("span.track", stretch("fill", 0, value));
  return h(
    "span.track",
    stretch("zero", 0, 0),
    stretch("band", low, high),
    stretch("dot", value, value),
  );
}

function rowFilters(rows, options, oninput) {
  const words = h("input", {
    type: "search",
    placeholder: "Filter by name",
    ariaLabel: "Filter by name",
    oninput,
  });
  const namesOf = (row) =>
    Object.keys(row)
      .filter((key) => key.endsWith("_name"))
      .map((key) => row[key]);
  const filters = [
    {
      control: words,
      keeps: (row) => !words.value || hasWords(namesOf(row).join(" "), words.value),
    },
  ];
  if (rows.some((row) => row.position)) {
    const choices = Object.entries(POSITIONS).map(([value, name]) =>
      h("option", { value }, capitalised(name)),
    );
    const position = h(
      "select",
      { ariaLabel: "Position", oninput },
      h("option", { value: "" }, "All positions"),
      choices,
    );
    filters.push({
      control: position,
      keeps: (row) => !position.value || row.position === position.value,
    });
  }
  if (options.minutes != null) {
    const least = h("input", { type: "number", min: 0, step: 90, value: options.minutes, oninput });
    const keeps = (row) => (row.minutes ?? row.shared_minutes) >= Number(least.value);
    filters.push({ control: h("label", "Minutes from", least), keeps });
  }
  return filters;
}
