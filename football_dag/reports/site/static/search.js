// Search for any team or player in the report. `words` and `fit` are those of
// models/identity/spelling.py, so that the page and the commands accept the same names.

const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", æ: "ae", ß: "ss", þ: "th" };
const [WHOLE_NAME, WHOLE_WORDS, BEGINNINGS, WITH_CLUB] = [0, 1, 2, 3];
const RESULTS_AT_FIRST = 10;

/** `Ødegaard`, `Odegaard` and `Oedegaard` give the same word. */
function words(text) {
  const inAscii = (letters) => (letter) => letters[letter] ?? letter;
  const plain = text
    .normalize("NFC")
    .replace(/[^\x00-\x7f]/gu, inAscii(SPELLING.letters))
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\p{M}'’‘`\u00ad]/gu, "")
    .replace(/[^\x00-\x7f]/gu, inAscii(PLAIN_LETTERS));
  return plain.replace(/(?<=[aou])e|(?<=a)a|(?<=d)j/g, "").match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Whether each of `starts` begins a word of the name, a different one each. */
function begins(starts, name) {
  const left = [...name];
  return starts
    .toSorted((a, b) => b.length - a.length)
    .every((start) => {
      const index = left.findIndex((word) => word.startsWith(start));
      return index >= 0 && left.splice(index, 1);
    });
}

/** How closely the typed words fit someone's keys, the closest being 0. A team has no `clubs`. */
function fit(typed, keys, clubs) {
  const bare = typed.filter((word) => !SPELLING.club_letters.includes(word));
  const initials = typed.length > 2 ? [typed.map((word) => word[0]).join("")] : typed;
  const whole = (clubs ? [typed] : [typed, bare, initials]).map(String);
  if (keys.some((key) => whole.includes(String(key)))) return WHOLE_NAME;
  if (keys.some((key) => typed.every((word) => key.includes(word)))) return WHOLE_WORDS;
  if (keys.some((key) => begins(typed, key))) return BEGINNINGS;
  const narrowed = typed.map((_, n) =>
    n > 0 && clubs?.some((key) => begins(typed.slice(n), key))
      ? WITH_CLUB + fit(typed.slice(0, n), keys, [])
      : Infinity,
  );
  return Math.min(...narrowed);
}

let directory;

/**
 * `people` has each player and team once, whatever the source, and `entries` each of their
 * seasons, the latest first, with their place in `people` as `who`. Read only when needed.
 */
function everyone() {
  directory ??= load("directory");
  return directory;
}

/** The seasons of whoever has this id in this season. */
async function entriesOf(season, page, id) {
  const { entries } = await everyone();
  const own = entries.find(
    (entry) => entry.page === page && entry.id === id && CATALOGUE[entry.season].key === season.key,
  );
  return where(entries, "who", own?.who);
}

/** One entry for each team or player who fits: the closest first, then teams, then by minutes. */
function matching({ people, entries }, text) {
  const typed = words(text);
  if (!typed.length) return [];
  const fits = people.map(({ keys, clubs }) =>
    fit(
      typed,
      keys,
      clubs?.flatMap((club) => people[club].keys),
    ),
  );
  for (const entry of entries) {
    if ([entry.id, `${CATALOGUE[entry.season].source}:${entry.id}`].includes(text.trim()))
      fits[entry.who] = WHOLE_NAME;
  }
  // Of someone's seasons: one at the club that was typed, the one that is open, the latest at a club.
  const merits = ({ who, club, season, has_players }) => [
    fits[who] >= WITH_CLUB && fit(typed, people[who].keys, people[club].keys) < Infinity,
    CATALOGUE[season].key === asked.get("season"),
    CATALOGUE[season].is_club,
    parseInt(CATALOGUE[season].season),
    has_players,
  ];
  const hits = entries
    .filter((entry) => fits[entry.who] < Infinity)
    .map((entry) => ({ ...entry, merits: merits(entry) }))
    .sort((a, b) => b.merits.map((merit, i) => merit - a.merits[i]).find(Boolean) ?? 0);
  const seen = new Set();
  return hits
    .filter(({ who }) => !seen.has(who) && seen.add(who))
    .sort((a, b) => fits[a.who] - fits[b.who] || people[b.who].weight - people[a.who].weight);
}

function startSearch(box) {
  const [input, list] = box.children;
  const result = (entry) => {
    const season = CATALOGUE[entry.season];
    const context = [entry.team_name, seasonTitle(season)].filter(Boolean).join(" · ");
    const href = address(entry.page, season.key, entry.id, entry.team_id);
    return h("a", { href }, entry.name, h("small", context));
  };
  async function show(limit) {
    const hits = matching(await everyone(), input.value);
    const onclick = (event) => (event.stopPropagation(), show(limit + 100));
    const rest = hits.length - limit;
    list.replaceChildren(
      ...hits.slice(0, limit).map(result),
      ...(rest > 0
        ? [h("button", { onclick }, `${fixed(rest)} more: show them, or add a club`)]
        : []),
      ...(hits.length ? [] : [h("p", "No team or player has that name.")]),
    );
    list.hidden = !input.value.trim();
  }
  input.oninput = input.onfocus = () => show(RESULTS_AT_FIRST);
  box.onkeydown = async (event) => {
    const stops = [input, ...list.querySelectorAll("a, button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    }
    if (event.key === "Escape") list.hidden = true;
    if (event.key === "Enter" && event.target === input) {
      await show(RESULTS_AT_FIRST);
      list.querySelector("a")?.click();
    }
  };
  document.addEventListener("click", (event) => (list.hidden ||= !box.contains(event.target)));
}
