// The frame around every page.

const FAILURE =
  "The last build failed for this league, so some figures are missing or older than the data. football-dag status says why.";

/** Show what `make` returns: `{season, kicker, title, summary, tiles, notices, sections}`. */
async function showPage(make) {
  if (BRIEF) document.querySelector(".bar").remove();
  else startSearch(document.querySelector(".search"));
  const page = await make().catch((error) => {
    if (!(error instanceof NotFound)) throw error;
    return {
      title: "Not found",
      summary: [error.message, " ", h("a", { href: "index.html" }, "Go to the start.")],
      sections: [],
    };
  });
  const { season } = page;
  const sections = page.sections.filter(Boolean);
  const notices = [season?.has_failed && FAILURE, ...(page.notices ?? [])];
  const main = document.querySelector("main");
  document.title = [...new Set([page.title, season?.title, "football-dag"])]
    .filter(Boolean)
    .join(" · ");
  main.replaceChildren(
    h(
      "div.masthead",
      h("p.kicker", page.kicker),
      h("h1", page.title),
      h("p.summary", page.summary),
      page.detail,
      page.tiles,
    ),
    h(
      "nav.contents",
      { ariaLabel: "On this page", hidden: sections.length < 3 },
      sections.map((each) => h("a", { href: `#${each.id}` }, each.firstChild.textContent)),
      h("button", { onclick: () => print() }, "Print"),
    ),
    h(
      "div.sheet",
      notices.filter(Boolean).map((notice) => h("p.notice", notice)),
      sections,
    ),
  );
  if (season && !BRIEF) {
    const links = [
      link("league", season.key, null, "League"),
      link("trust", season.key, null, "Trust"),
    ];
    document.querySelector(".bar nav").append(seasonChooser(season), ...links);
  }
  const credits = new Set((season ? [season] : CATALOGUE).map((each) => each.credit));
  document
    .querySelector("footer")
    .append(
      [...credits, BRIEF && season.terms, "Made with football-dag."].filter(Boolean).join(" "),
    );
  await drawFigures().finally(() => (main.ariaBusy = false));
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/** Goes to the same team or player in another season where there is one, and else to its league. */
function seasonChooser(season) {
  async function onchange({ target }) {
    const chosen = CATALOGUE[target.value];
    const here = location.pathname.match(/(\w+)\.html$/)[1];
    const entries = await entriesOf(season, here, asked.get("id"));
    const [same] = where(entries, "season", Number(target.value));
    location.href = address(same || here === "trust" ? here : "league", chosen.key, same?.id);
  }
  const option = (each, value) =>
    each.is_built &&
    h("option", { value, defaultSelected: each.key === season.key }, seasonTitle(each));
  const chooser = h("select", { ariaLabel: "League and season", onchange }, CATALOGUE.map(option));
  // Back must not leave it naming the season that the reader went to.
  const form = h("form", { autocomplete: "off" }, chooser);
  addEventListener("pageshow", () => form.reset());
  return form;
}
