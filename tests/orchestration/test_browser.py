"""The UI in a real browser: it shows what the CLI built, and builds one partition or all."""

import re
import shutil
import sys
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from football_dag import Lake, add, build
from football_dag.orchestration.specs import SOUND
from football_dag.pipeline.plan import Plan
from football_dag.simulation import simulate
from tests.orchestration.agreement import disagreements, seen_by_dagster
from tests.orchestration.dagster_ui import running_ui, wait_until
from tests.report.browsing import chromium
from tests.support import CHECKOUT, COMMAND

pytestmark = pytest.mark.slow

SERVERS = {"ui": (*COMMAND, "ui"), "dagster-dev": (sys.executable, "-m", "dagster", "dev")}
expect.set_options(timeout=60_000)


def open_page(browser, ui):
    page = browser.new_page(viewport={"width": 1600, "height": 1000})
    page.set_default_timeout(60_000)
    page.route(lambda url: not url.startswith(ui.url), lambda route: route.abort())
    return page


def press(within, label):
    within.locator("button:enabled", has_text=re.compile(f"^{label}")).first.click()


def launch(page, selection, label):
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_text(selection, exact=True).first).to_be_visible()

    def is_taken():
        # The button shows before the dialog has loaded what it launches, and does nothing then.
        page.wait_for_timeout(2000)
        press(dialog, label)
        with suppress(AssertionError):
            expect(dialog).to_be_hidden(timeout=20_000)
        return dialog.is_hidden()

    wait_until(is_taken, seconds=90)


def builds(ui):
    return [run for run in ui.runs() if run["jobName"] == "Build"]


@pytest.fixture
def checkout(tmp_path):
    """What `dagster dev` reads, in a folder where it may leave its temporary files."""
    for name in ("workspace.yaml", "dagster.yaml"):
        shutil.copy(CHECKOUT / name, tmp_path)
    return tmp_path


@pytest.mark.parametrize("server", SERVERS)
def test_one_partition_and_then_all(server, checkout):
    simulate(checkout / "files", leagues=1, teams=4, seasons=2)
    lake = Lake(checkout / "lake")
    first, second = (each.league_season for each in add(lake, checkout / "files"))
    build(lake, select=["matches", "actions"])

    with chromium() as browser, running_ui(lake, SERVERS[server], cwd=checkout) as ui:
        page = open_page(browser, ui)
        keys = [first.key, second.key]
        wait_until(lambda: ui.runs() and ui.is_idle())
        assert seen_by_dagster(ui.ask, keys)[0]["actions", second.key] == "fresh"
        page.goto(f"{ui.url}/assets/matches")
        expect(page.get_by_text("home_goals").first).to_be_visible()
        page.goto(f"{ui.url}/assets/matches?view=partitions")
        expect(page.get_by_text("Materialized (2)")).to_be_visible()

        page.goto(f"{ui.url}/assets/xt_grid?view=partitions&partition={first.key}")
        press(page, "Materialize")
        launch(page, "1 partition", "Launch 1 run")
        wait_until(lambda: len(builds(ui)) == 1 and ui.is_idle())
        assert set(lake.table("xt_grid").season) == {first.season}
        page.reload()
        page.get_by_text("[Show Markdown]").click()
        expect(page.locator("img[src^='data:image/png'][alt=xt_grid]")).to_be_visible()

        page.goto(f"{ui.url}/assets/xt_grid?view=checks&checkDetail={SOUND}")
        press(page, "Execute$")
        wait_until(lambda: len(builds(ui)) == 2 and ui.is_idle())

        page.goto(f"{ui.url}/asset-groups")
        press(page, "Materialize")
        press(page.get_by_role("dialog"), "All$")
        launch(page, "2 partitions", "Launch backfill")
        wait_until(lambda: len(builds(ui)) == 3 and ui.is_idle())
        assert {run["status"] for run in ui.runs()} == {"SUCCESS"}
        assert disagreements(ui.ask, lake) == {}
    assert set(Plan(lake).states().values()) == {"done"}
    assert second.season in set(lake.table("jxt_pairs").season)


def test_an_empty_lake_says_how_to_add_data(tmp_path):
    with chromium() as browser, running_ui(Lake(tmp_path)) as ui:
        page = open_page(browser, ui)
        page.goto(f"{ui.url}/assets/add_data_to_begin")
        expect(page.get_by_text("has no data yet").first).to_be_visible()
