// The filters above a table. Each is `{control, input, keeps(row), inWords()}`.

function rowFilters(rows, options, oninput) {
  // A browser that refills a form on Back does so without a word, so we do it ourselves.
  const field = (tag, properties, ...children) =>
    h(tag, { ...properties, autocomplete: "off", oninput }, children);
  return [
    nameFilter(field),
    rows.some((row) => row.position) && positionFilter(field),
    options.minutes != null && minutesFilter(field, options.minutes),
  ].filter(Boolean);
}

function nameFilter(field) {
  const label = "Filter by name";
  const input = field("input", { type: "search", placeholder: label, ariaLabel: label });
  const namesOf = (row) =>
    Object.keys(row)
      .filter((key) => key.endsWith("_name"))
      .flatMap((key) => words(row[key] ?? ""));
  return {
    control: input,
    input,
    keeps: (row) => !input.value || begins(words(input.value), namesOf(row)),
    inWords: () => input.value && `names with “${input.value}”`,
  };
}

function positionFilter(field) {
  const choices = Object.entries({ "": "all positions", ...POSITIONS }).map(([value, name]) =>
    h("option", { value }, capitalised(name)),
  );
  const input = field("select", { ariaLabel: "Position" }, choices);
  return {
    control: input,
    input,
    keeps: (row) => !input.value || row.position === input.value,
    inWords: () => POSITIONS[input.value],
  };
}

function minutesFilter(field, value) {
  const input = field("input", { type: "number", min: 0, step: 90, value });
  return {
    control: h("label", "Minutes from", input),
    input,
    keeps: (row) => (row.minutes ?? row.shared_minutes) >= Number(input.value),
    inWords: () => Number(input.value) > 0 && `those with ${fixed(input.value)} minutes`,
  };
}
