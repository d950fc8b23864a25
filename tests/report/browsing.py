"""Reading a report in a headless browser, from disk, as its readers do."""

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
ROWS = """
    within => [...within.querySelectorAll("tbody tr")].map(row => Object.fromEntries(
        [...row.cells].map((cell, i) => [
            row.closest("table").tHead.rows[0].cells[i].textContent,
            [...(cell.querySelector(".value") ?? cell).childNodes]
                .map(part => part.textContent).filter(Boolean).join(" | "),
        ])
    ))
"""


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@contextmanager
def firefox():
    """Through Selenium, as Playwright drives only a Firefox of its own."""
    from selenium import webdriver

    path, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    if not (path and driver):
        pytest.skip("firefox and geckodriver are not both on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = path
    options.enable_bidi = True
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as launched:
        launched.set_window_size(1360, 900)
        yield launched


class Reading:
    """What a test can ask of a page in either browser. `run` calls a function in the page."""

    def text(self, selector):
        return self.run("selector => document.querySelector(selector).innerText", selector)

    def rows(self, selector):
        """The rows of the tables there, by heading."""
        return self.run(f"selector => ({ROWS})(document.querySelector(selector))", selector)

    def drawn(self, selector):
        """The data of a figure's marks."""
        script = "s => [...document.querySelectorAll(s)].map(mark => ({...mark.__data__.datum}))"
        return self.run(script, selector)

    def url(self, kind, **query):
        return f"{(self.site / f'{kind}.html').as_uri()}?{urlencode(query)}"


class FirefoxReader(Reading):
    def __init__(self, driver, site):
        self.driver, self.site, self.complaints = driver, site, []
        driver.script.add_javascript_error_handler(lambda e: self.complaints.append(e.text))

    def open(self, kind, **query):
        self.driver.get(self.url(kind, **query))
        self.settled()

    def settled(self):
        from selenium.webdriver.support.wait import WebDriverWait

        is_drawn = "return !!document.querySelector('main[aria-busy=false]')"
        WebDriverWait(self.driver, 60, 0.05).until(lambda driver: driver.execute_script(is_drawn))

    def run(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def back(self):
        self.driver.back()
        self.settled()

    def faults(self):
        return self.complaints + self.run(FAULTS.rstrip(";\n"))


class Reader(Reading):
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
        self.page.goto(self.url(kind, **query))
        return self.settled()

    def settled(self):
        self.page.wait_for_selector("main[aria-busy=false]", timeout=60_000)
        return self.page

    def run(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def back(self):
        self.page.go_back()
        self.settled()

    def faults(self):
        complaints, self.complaints = self.complaints, []
        return complaints + self.page.evaluate(FAULTS) + self._broken_links()

    def _note_request(self, request):
        if not request.url.startswith((self.site.as_uri(), "blob:", "data:")):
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
            "team": [row["team_id"] for row in tables.get("teams", ())],
            "player": [row["player_id"] for row in tables.get("players", ())],
            "match": [row["match_id"] for row in tables.get("matches", ()) if row["minutes"]],
        }
    return _ids[version][kind]
