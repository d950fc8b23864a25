"""A season with the real daemon. After each step, Dagster's view equals that of `status`."""

import json
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from football_dag import Lake, add, build, remove
from football_dag.pipeline.fetching import fetch
from football_dag.pipeline.plan import Plan
from football_dag.pipeline.status import status
from football_dag.simulation import simulate
from tests.orchestration.agreement import disagreements, seen_by_dagster
from tests.orchestration.dagster_ui import running_ui, wait_until
from tests.support import assert_same_tables, built_from_nothing, deliver

pytestmark = pytest.mark.slow


@contextmanager
def serving(folder):
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_season(tmp_path):
    early, late, inbox, site = (tmp_path / name for name in ("early", "late", "inbox", "site"))
    simulate(early, leagues=2, teams=4, seasons=1, rounds=5)
    simulate(late, leagues=2, teams=4, seasons=1)
    lake = Lake(tmp_path / "lake")
    deliver(early, inbox, "North")
    add(lake, inbox)
    build(lake)

    def settings(operations="", more=""):
        text = f"[operations]\nsensor_seconds = 2\n{operations}\n[fetch]\nstatsbomb_url = '{url}'"
        (lake.root / "settings.toml").write_text(f"{text}\n{more}")

    def settle(has_happened, states=frozenset({"done"})):
        wait_until(has_happened, pause=1)
        wait_until(lambda: ui.is_idle() and set(Plan(lake).states().values()) == states, pause=2)
        found = {}

        def agrees():
            if not ui.is_idle() or len(ui.partitions("actions")) != len(lake.league_seasons()):
                return False
            found["last"] = disagreements(ui.ask, lake)
            return not found["last"]

        wait_until(agrees, pause=3, note=found)

    def matches_in(league):
        return sum(each.matches_in for each in status(lake) if league in each.league_season.key)

    def unsound():
        return seen_by_dagster(ui.ask, ui.partitions("actions"))[1]

    with serving(site) as url:
        settings('refresh_timezone = "London"')
        with running_ui(lake) as ui:
            assert disagreements(ui.ask, lake) == {}
            assert "mend_the_settings" in ui.assets()

            # A matchday, one of whose files is cut short.
            deliver(late, inbox, "North")
            cut = next(
                f for f in inbox.glob("events/*") if not (early / "events" / f.name).exists()
            )
            whole = cut.read_text()
            cut.write_text(json.dumps(json.loads(whole)[:50]))
            settle(lambda: matches_in("north") == 11)
            assert unsound() == {"match_quality"}
            assert "simulated-north-league" in {run["league"] for run in ui.runs()}

            cut.write_text(whole)
            settle(lambda: matches_in("north") == 12)
            assert unsound() == set()

            # A new league and new settings, with a schedule that fetches its next matchday.
            deliver(early, site, "South")
            fetch(lake, "statsbomb", "south")
            deliver(late, site, "South")
            settings('refresh_cron = "* * * * *"', "[xt]\nx_bins = 8")
            settle(lambda: matches_in("south") == 12)
            settings(more="[xt]\nx_bins = 8")
            assert "mend_the_settings" not in ui.assets()
            assert len(lake.table("xt_grid", "north")) == 8 * 12
            assert "FAILURE" not in {run["status"] for run in ui.runs()}

            # A run fails on one league for a passing reason, and is executed again.
            [south] = lake.league_seasons("south")
            blocked = lake.table_file("player_xt", south)
            blocked.unlink()
            blocked.mkdir()
            failed = ui.launch_run(["player_xt", "jxt_pairs"], south.key)
            assert ui.wait_for_run(failed) == "FAILURE"
            assert "player_xt" in unsound()
            blocked.rmdir()
            assert ui.wait_for_run(ui.execute_again(failed)) == "SUCCESS"
            settle(lambda: "player_xt" not in unsound())

            expected = Lake(tmp_path / "expected")
            expected.create()
            shutil.copy(lake.root / "settings.toml", expected.root)
            assert_same_tables(lake, built_from_nothing(expected.root, late))

            remove(lake, south)
            settle(lambda: len(ui.partitions("actions")) == 1)
