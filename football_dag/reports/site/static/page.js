// The frame around every page.

/** Show what `make` returns: `{season, kicker, title, summary, tiles, sections}`. */
async function showPage(make) {
  startSearch(document.querySelector(".search"));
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
      season?.failed.length > 0 && failureNotice(season),
      page.notice && h("p.notice", page.notice),
      sections,
    ),
  );
  if (season) {
    const links = [
      link("league", season.key, null, "League"),
      link("trust", season.key, null, "Trust"),
    ];
    document.querySelector(".bar nav").append(seasonChooser(season), ...links);
  }
  const credits = new Set((season ? [season] : CATALOGUE).map((each) => each.credit));
  document.querySelector("footer").append([...credits, "Made with football-dag."].join(" "));
  await drawFigures().finally(() => (main.ariaBusy = false));
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/** Goes to the same team or player in another season where there is one, and else to its league. */
function seasonChooser(season) {
  async function onchange({ target }) {
    const chosen = CATALOGUE[target.value];
    const here = location.pathname.match(/(\w+)\.html$/)[1];
    const entries =
      chosen.source === season.source
        ? where(await everyone(), "season", Number(target.value))
        : [];
    const [same] = where(where(entries, "page", here), "id", asked.get("id"));
    location.href = address(same || here === "trust" ? here : "league", chosen.key, same?.id);
  }
  const option = (each, value) =>
    each.is_built &&
    h("option", { value, defaultSelected: each.key === season.key }, seasonTitle(each));
  return h(
    "select",
    { ariaLabel: "League and season", autocomplete: "off", onchange },
    CATALOGUE.map(option),
  );
}

function failureNotice(season) {
  const steps = season.failed.join(", ");
  return h(
    "p.notice",
    `The last build failed at ${steps}. What depends on that is missing or older than the data; football-dag status says why.`,
  );
}
