// Reading the report's data. A page opened from disk may not fetch, so the data comes as scripts.

const asked = new URLSearchParams(location.search);

/** Called by each data file with its tables, as `{name: {columns, data}}`. */
function receive(tables) {
  const rowsOf = ({ columns, data }) =>
    data.map((values) => Object.fromEntries(columns.map((column, i) => [column, values[i]])));
  const entries = Object.entries(tables).map(([name, table]) => [name, rowsOf(table)]);
  document.currentScript.tables = Object.fromEntries(entries);
}

/** The tables of one data file. One that the file lacks has no rows. */
function load(path) {
  return new Promise((resolve, reject) => {
    const script = h("script", { src: `data/${path}.js` });
    script.onload = () => resolve(new Proxy(script.tables, { get: tableOrEmpty }));
    script.onerror = () =>
      reject(
        new NotFound("A file of this report is missing. If it came as a zip, unpack all of it."),
      );
    document.head.append(script);
  });
}

// A promise takes anything with a `then` for another promise.
const tableOrEmpty = (tables, name) => (name === "then" ? undefined : (tables[name] ?? []));

class NotFound extends Error {}

function found(row, what) {
  if (!row) throw new NotFound(`This report has no such ${what}.`);
  return row;
}

/** One league-season: its entry in the catalogue, its tables, and links to its pages. */
class Season {
  static async open(key = asked.get("season")) {
    const entry = found(
      CATALOGUE.find((each) => each.key === key),
      "league and season",
    );
    return Object.assign(new Season(), entry, { tables: await load(`${key}/season`) });
  }

  get title() {
    return seasonTitle(this);
  }

  team(id) {
    return this.tables.teams.find((team) => team.team_id === id);
  }

  playerName(id) {
    this.names ??= new Map(this.tables.players.map((row) => [row.player_id, row.player_name]));
    return this.names.get(id) ?? "Unknown player";
  }

  /** A team's own tables (`team`), or those of its home matches (`matches`). */
  load(kind, teamId) {
    return load(`${this.key}/${kind}-${this.team(teamId).file}`);
  }

  teamLink(id) {
    const team = this.team(id);
    return team ? link("team", this.key, id, team.team_name) : "Unknown team";
  }

  playerLink(id) {
    const name = this.playerName(id);
    return this.names.has(id) ? link("player", this.key, id, name) : name;
  }

  /** What `make` gives for the rows or, with none, why `table` has nothing to show here. */
  shown(table, rows, make, tooFew = "there is too little data") {
    if (rows.length) return make(rows);
    const skipped = this.tables.skipped.find((row) => row.table === table);
    return absent(`Not available: ${(skipped?.reason ?? tooFew).replace(/\.$/, "")}.`);
  }
}

const seasonTitle = (entry) => `${entry.name} ${entry.season.replace("-", "/")}`;

function address(page, season, id) {
  return `${page}.html?${new URLSearchParams(id == null ? { season } : { season, id })}`;
}

const link = (page, season, id, ...label) => h("a", { href: address(page, season, id) }, label);

const having = (rows, column) => rows.filter((row) => row[column] != null);
const where = (rows, column, value) => rows.filter((row) => row[column] === value);
const total = (rows, column) => rows.reduce((sum, row) => sum + (row[column] ?? 0), 0);
const largest = (rows, size) => rows.reduce((most, row) => Math.max(most, size(row)), 0);
const best = (rows, column, count) =>
  having(rows, column)
    .sort((a, b) => b[column] - a[column])
    .slice(0, count);
