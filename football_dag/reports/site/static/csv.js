// A table as a CSV file.

function csv(columns, rows) {
  const bounds = (column) =>
    ["low", "high"].map((end) => ({
      key: `${column.key}_${end}`,
      label: `${column.label} ${end}`,
    }));
  const all = columns.flatMap((column) => [column, ...(column.hasInterval ? bounds(column) : [])]);
  const lines = [
    all.map((column) => column.label),
    ...rows.map((row) => all.map((column) => valueOf(column, row))),
  ];
  return lines.map((line) => `${line.map(csvField).join(",")}\r\n`).join("");
}

function csvField(value) {
  if (typeof value !== "string") return value ?? "";
  // A spreadsheet would run these as formulas; the apostrophe keeps them text.
  const text = /^(\s*[=+\-@]|[\t\r])/.test(value) ? `'${value}` : value;
  return `"${text.replaceAll('"', '""')}"`;
}

function download(name, text) {
  // The byte order mark makes Excel read accents correctly.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  h("a", { href, download: `${name}.csv` }).click();
}
