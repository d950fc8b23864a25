"""Reading a report in headless Chromium, from disk, as its readers do."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Width in CSS pixels, and medium. A4 less its margins is 710 pixels wide.
VIEWS = {"desktop": (1360, "screen"), "phone": (375, "screen"), "print": (710, "print")}
FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Reader:
    def __init__(self, browser, site, view="desktop"):
        width, medium = VIEWS[view]
        self.site = site
        self.page = browser.new_page(viewport={"width": width, "height": 900})
        self.page.emulate_media(media=medium)
        self.complaints = []
        self.page.on("console", lambda message: self.complaints.append(message.text))
        self.page.on("pageerror", lambda error: self.complaints.append(error.stack))
        self.page.on("dialog", lambda dialog: self.complaints.append(dialog.message))
        self.page.on("request", self._note_request)

    def open(self, kind, **query):
        self.page.goto(f"{(self.site / f'{kind}.html').as_uri()}?{urlencode(query)}")
        return self.settled()

    def settled(self):
        self.page.wait_for_selector("main[aria-busy=false]", timeout=60_000)
        return self.page

    def faults(self):
        complaints, self.complaints = self.complaints, []
        return complaints + self.page.evaluate(FAULTS) + self._broken_links()

    def _note_request(self, request):
        if not request.url.startswith((self.site.as_uri(), "blob:")):
            self.complaints.append(f"asked for {request.url}")

    def _broken_links(self):
        links = self.page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))")
        return [f"{link} leads nowhere" for link in set(links) if not self._leads_somewhere(link)]

    def _leads_somewhere(self, link):
        parts = urlsplit(link)
        query = dict(parse_qsl(parts.query))
        if not parts.path:
            return self.page.evaluate("id => !!document.getElementById(id)", parts.fragment)
        if "id" in query:
            return query["id"] in ids_of(self.site, query["season"], Path(parts.path).stem)
        season = self.site / "data" / query.get("season", "")
        return (self.site / parts.path).exists() and season.exists()


def tables_in(file):
    tables = json.loads(file.read_text("utf-8").removeprefix("receive(").removesuffix(");\n"))
    return {
        name: [dict(zip(table["columns"], row, strict=True)) for row in table["data"]]
        for name, table in tables.items()
    }


_ids = {}


def ids_of(site, season, kind):
    """The teams, players or matches that have a page, in the season's order."""
    file = site / "data" / season / "season.js"
    version = (file, file.stat().st_mtime_ns)
    if version not in _ids:
        tables = tables_in(file)
        _ids[version] = {
            "team": [row["team_id"] for row in tables["teams"]],
            "player": [row["player_id"] for row in tables["players"]],
            "match": [row["match_id"] for row in tables["matches"] if row["minutes"] is not None],
        }
    return _ids[version][kind]
