// Search for any team or player in the report.

const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", ß: "ss", þ: "th" };

/** `Mbappé` and `mbappe` give the same text. */
function plain(text) {
  const bare = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "");
  return bare.replace(/[^\x00-\x7f]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

function hasWords(text, typed) {
  const searched = plain(text);
  return plain(typed)
    .split(/\s+/)
    .every((word) => searched.includes(word));
}

let directory;

/** Every team and player of every season, the latest first. It is read only when it is needed. */
function everyone() {
  directory ??= load("directory").then((tables) => tables.directory);
  return directory;
}

/** One entry for each team or player: teams first, then names that start as typed. */
function matching(entries, typed) {
  const seen = new Set();
  const isFirst = (entry) => {
    const identity = JSON.stringify([CATALOGUE[entry.season].source, entry.page, entry.id]);
    return !seen.has(identity) && seen.add(identity);
  };
  const startsAsTyped = (entry) =>
    ` ${plain(entry.name)}`.includes(` ${plain(typed).split(/\s/)[0]}`);
  const score = (entry) => 2 * startsAsTyped(entry) + (entry.page === "team");
  const hits = entries.filter((entry) => hasWords(`${entry.name} ${entry.full_name ?? ""}`, typed));
  const isHere = (entry) => CATALOGUE[entry.season].key === asked.get("season");
  return hits.sort((a, b) => score(b) - score(a) || isHere(b) - isHere(a)).filter(isFirst);
}

function startSearch(box) {
  const [input, list] = box.children;
  const result = (entry) => {
    const season = CATALOGUE[entry.season];
    const context = [entry.team_name, seasonTitle(season)].filter(Boolean).join(" · ");
    return link(entry.page, season.key, entry.id, entry.name, h("small", context));
  };
  input.oninput = input.onfocus = async () => {
    const entries = await everyone();
    const typed = input.value.trim();
    const hits = typed ? matching(entries, typed).slice(0, 10) : [];
    list.replaceChildren(
      ...(hits.length ? hits.map(result) : [h("p", "No team or player has that name.")]),
    );
    list.hidden = !typed;
  };
  box.onkeydown = (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    }
    if (event.key === "Enter" && event.target === input && !list.hidden) stops[1]?.click();
    if (event.key === "Escape") list.hidden = true;
  };
  document.addEventListener("click", (event) => (list.hidden ||= !box.contains(event.target)));
}
