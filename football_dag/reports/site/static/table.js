// Tables that sort and filter.

// On paper a table of up to this many rows is whole, unless it is a ranking. Any other says what it lacks.
const ROWS_ON_PAPER = 64;

/**
 * A column is `{key, label}` and optionally: `digits` (it is a number), `isSigned`, `isShare`,
 * `isLowGood`, `hasInterval` (rows have `<key>_low` and `_high`), `hasBar`, `hint`, `cell(row)` for
 * what is shown, `text(row)` for what is saved and sorted, `order(row)` for a number to sort by
 * instead, and `isMinor` to fold it away on a phone.
 *
 * Options: `sort` (a key), `limit`, `name` (offers a download, and keeps the reader's choices for
 * Back), `filters` (adds the controls), `minutes` (the least that a player needs at first),
 * `isRanked`, `classOf(row)`.
 */
function table(columns, rows, options = {}) {
  const shown = filledColumns(columns, rows);
  const sorted = () => shown.find((column) => column.key === state.sort);
  const state = { sort: options.sort, limit: options.limit, ...recalled(options.name) };
  state.sign ??= sorted() && firstSign(sorted());
  const filters = options.filters ? rowFilters(rows, options, () => change({})) : [];
  filters.forEach(({ input }, i) => (input.value = state.values?.[i] ?? input.value));
  const [head, body, onPaper] = [h("tr"), h("tbody"), h("p.on-paper")];
  const more = h("button", { onclick: () => change({ limit: state.limit + 100 }) });
  let kept;

  function change(choices) {
    Object.assign(state, choices, { values: filters.map(({ input }) => input.value) });
    if (options.name) remember(options.name, state);
    fill();
  }

  function sortBy(column) {
    change({ sort: column.key, sign: column === sorted() ? -state.sign : firstSign(column) });
  }

  function fill() {
    kept = rows.filter((row) => filters.every((filter) => filter.keeps(row)));
    if (sorted()) kept.sort(comparison(sorted(), state.sign));
    const isWhole = !options.isRanked && kept.length <= ROWS_ON_PAPER;
    const printed = isWhole ? kept : kept.slice(0, state.limit);
    const reaches = new Map(shown.map((column) => [column, reachOf(column, kept)]));
    const line = (row, index) =>
      h(
        "tr",
        { className: index >= state.limit ? "on-paper" : (options.classOf?.(row) ?? "") },
        options.isRanked && h("td.rank", index + 1),
        shown.map((column) =>
          h(`td${classesOf(column)}`, cellOf(column, row, reaches.get(column))),
        ),
      );
    const nothing = h(
      "tr",
      h("td.nothing", { colSpan: shown.length + 1 }, "No row passes these filters."),
    );
    body.replaceChildren(...(kept.length ? printed.map(line) : [nothing]));
    headers.forEach((header, i) => {
      header.ariaSort = shown[i] !== sorted() ? null : state.sign > 0 ? "ascending" : "descending";
    });
    more.hidden = !(kept.length > state.limit);
    more.textContent = `Show more (${fixed(kept.length)} in all)`;
    const only = filters.map((filter) => filter.inWords()).filter(Boolean);
    onPaper.textContent = [
      printed.length < kept.length
        ? `The first ${printed.length} of ${fixed(kept.length)} rows.`
        : "",
      only.length ? ` Only ${only.join("; ")}.` : "",
    ].join("");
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
    h("button", { onclick: () => download(options.name, csv(shown, kept)) }, "Download CSV");
  const controls = filters.map((filter) => filter.control);
  return h(
    "div.table",
    controls.length > 0 && h("div.controls", controls),
    h("div.scroll", h("table", h("thead", head), body)),
    onPaper,
    h("div.controls.after", more, shown.some((column) => column.isMinor) && unfolder(), save),
  );
}

/** Those with a value. Where a main figure has none, a minor one takes its place on a phone. */
function filledColumns(columns, rows) {
  const filled = columns.filter((column) => rows.some((row) => valueOf(column, row) != null));
  const lost = columns.filter(
    (column) => isNumeric(column) && !column.isMinor && !filled.includes(column),
  );
  const promoted = filled
    .filter((column) => isNumeric(column) && column.isMinor)
    .slice(0, lost.length);
  return filled.map((column) =>
    promoted.includes(column) ? { ...column, isMinor: false } : column,
  );
}

function unfolder() {
  function onclick({ target }) {
    const isUnfolded = target.closest(".table").classList.toggle("is-unfolded");
    target.textContent = isUnfolded ? "Fewer columns" : "All columns";
  }
  return h("button.on-phone", { onclick }, "All columns");
}

const valueOf = (column, row) => (column.text ? column.text(row) : row[column.key]);
const isNumeric = (column) => column.digits != null;
const firstSign = (column) => (isNumeric(column) && !column.isLowGood ? -1 : 1);
const classesOf = (column) =>
  (isNumeric(column) ? ".number" : "") + (column.isMinor ? ".minor" : "");

/** Rows without a value come last, whichever way the table is sorted. */
function comparison(column, sign) {
  return (first, second) => {
    const [a, b] = [first, second].map((row) => column.order?.(row) ?? valueOf(column, row));
    if (a == null || b == null) return (a == null) - (b == null);
    return sign * (typeof a === "number" ? a - b : String(a).localeCompare(String(b)));
  };
}

function formatted(column, value) {
  if (column.isShare) return (column.isSigned ? signedPercent : percent)(value);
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
