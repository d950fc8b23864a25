// Reading the report's data. A page opened from disk may not fetch, so the data comes as scripts.

// A brief is one page that holds its own data, and links to no other.
const asked = new URLSearchParams(BRIEF?.address ?? location.search);

/** Rows by table, from `{name: {columns, data}}`. A table that is left out has no rows. */
function unpacked(tables) {
  const rowsOf = ({ columns, data }) =>
    data.map((values) => Object.fromEntries(columns.map((column, i) => [column, values[i]])));
  const entries = Object.entries(tables).map(([name, table]) => [name, rowsOf(table)]);
  return new Proxy(Object.fromEntries(entries), { get: tableOrEmpty });
}

/** Called by each data file. */
function receive(tables) {
  document.currentScript.tables = unpacked(tables);
}

/** The tables of one data file. */
async function load(path) {
  if (BRIEF) return unpacked(BRIEF.files[path.split("/").at(-1)]);
  return new Promise((resolve, reject) => {
    const script = h("script", { src: `data/${path}.js` });
    const advice = "If it came as a zip, unpack all of it; else run football-dag report.";
    script.onload = script.onerror = () =>
      script.tables
        ? resolve(script.tables)
        : reject(new NotFound(`A file of this report is missing or damaged. ${advice}`));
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
      CATALOGUE.find((each) => each.key === key && each.is_built),
      "league and season",
    );
    return Object.assign(new Season(), entry, { tables: await load(`${key}/season`) });
  }

  get title() {
    return seasonTitle(this);
  }

  /** False for a league of results alone. */
  get hasPlayers() {
    return this.tables.players.length > 0;
  }

  team(id) {
    return this.tables.teams.find((team) => team.team_id === id);
  }

  teamName(id) {
    return this.team(id)?.team_name ?? "Unknown team";
  }

  /** A player's rows, one for each of his teams. */
  spells(id) {
    this.byPlayer ??= Map.groupBy(this.tables.players, (row) => row.player_id);
    return this.byPlayer.get(id) ?? [];
  }

  playerName(id) {
    return this.spells(id)[0]?.player_name ?? "Unknown player";
  }

  /** The page of a player at one team. On a team's own pages, that team is the default. */
  playerAddress(id, teamId = this.ownTeamId) {
    return address("player", this.key, id, this.spells(id).length > 1 ? teamId : null);
  }

  /** A team's own tables (`team`), or those of its home matches (`matches`, `chances`). */
  load(kind, teamId) {
    return load(`${this.key}/${kind}-${this.team(teamId).file}`);
  }

  teamLink(id) {
    const team = this.team(id);
    return team ? link("team", this.key, id, team.team_name) : "Unknown team";
  }

  playerLink(id, teamId, label = this.playerName(id)) {
    return this.spells(id).length ? anchor(this.playerAddress(id, teamId), label) : label;
  }

  /** What `make` gives for the rows or, with none, why `table` has nothing to show here. */
  shown(table, rows, make, tooFew = "there is too little data") {
    if (rows.length) return make(rows);
    const skipped = this.tables.skipped.find((row) => row.table === table);
    return absent(`Not available: ${(skipped?.reason ?? tooFew).replace(/\.$/, "")}.`);
  }
}

const seasonTitle = (entry) => `${entry.name} ${entry.season.replace("-", "/")}`;

function address(page, season, id, team) {
  const parts = Object.entries({ season, id, team }).filter(([, value]) => value != null);
  return `${page}.html?${new URLSearchParams(parts)}`;
}

const anchor = (href, ...label) => (BRIEF ? h("span", label) : h("a", { href }, label));
const link = (page, season, id, ...label) => anchor(address(page, season, id), label);

const having = (rows, column) => rows.filter((row) => row[column] != null);
const where = (rows, column, value) => rows.filter((row) => row[column] === value);
const total = (rows, column) => rows.reduce((sum, row) => sum + (row[column] ?? 0), 0);
const largest = (rows, size) => rows.reduce((most, row) => Math.max(most, size(row)), 0);
const best = (rows, column, count) =>
  having(rows, column)
    .sort((a, b) => b[column] - a[column])
    .slice(0, count);
