"""A season with the real daemon: after each delivery the lake equals a build from nothing."""

import json
import shutil

from football_dag import Lake
from football_dag.pipeline.adding import remove
from football_dag.pipeline.plan import Plan
from football_dag.simulation import simulate
from tests.orchestration.dagster_ui import running_ui, wait_until
from tests.support import (
    assert_same_tables,
    built_from_nothing,
    deliver,
    receipt_times,
    rerun_since,
)


def is_settled(lake, ui):
    return ui.is_idle() and set(Plan(lake).states().values()) == {"done"}


def test_a_matchday_a_correction_a_new_league_and_a_removal(tmp_path):
    early, late, inbox = (tmp_path / name for name in ("early", "late", "inbox"))
    simulate(early, leagues=2, teams=6, seasons=2, rounds=9)
    simulate(late, leagues=2, teams=6, seasons=2)
    deliver(early, inbox, "North")
    lake = built_from_nothing(tmp_path / "lake", inbox)
    old_season, this_season = (each.key for each in lake.league_seasons())
    (lake.root / "settings.toml").write_text("[operations]\nsensor_seconds = 1\n")

    def follow(name, change):
        """Make a change, let the daemon follow it, and give the keys that were rebuilt."""
        before = receipt_times(lake)
        change()
        wait_until(lambda: rerun_since(lake, before) and is_settled(lake, ui), pause=2)
        assert_same_tables(lake, built_from_nothing(tmp_path / name, inbox))
        return {task.rpartition("/")[0] for task in rerun_since(lake, before)}

    def correct_a_match():
        file = max((inbox / "events").iterdir(), key=lambda each: each.stat().st_mtime)
        events = json.loads(file.read_text())
        next(event for event in events if "shot" in event)["location"] = [100.0, 30.0]
        file.write_text(json.dumps(events))

    with running_ui(lake) as ui:
        assert set(ui.materialized().values()) == {2}
        its_own = {this_season, lake.league_seasons()[1].pool.key, "lake"}

        assert follow("matchday", lambda: deliver(late, inbox, "North", "2024/")) == its_own
        assert follow("correction", correct_a_match) == its_own
        assert old_season not in follow("league", lambda: deliver(late, inbox, "South", "2024/"))
        assert len(ui.partitions("actions")) == 3
        assert {run["status"] for run in ui.runs()} == {"SUCCESS"}

        remove(lake, *lake.league_seasons("south"))
        wait_until(lambda: len(ui.partitions("actions")) == 2 and is_settled(lake, ui), pause=2)
        assert_same_tables(lake, Lake(tmp_path / "correction"))
    assert lake.table("xpar").season.nunique() == 2


def test_the_schedule_refreshes_a_followed_folder(tiny_files, tmp_path):
    simulate(tmp_path / "inbox", leagues=1, teams=4, seasons=1, rounds=5)
    lake = built_from_nothing(tmp_path / "lake", tmp_path / "inbox")
    # The folder's sensor needs two ticks, which these settings put an hour apart.
    settings = '[operations]\nrefresh_cron = "* * * * *"\nsensor_seconds = 3600\n'
    (lake.root / "settings.toml").write_text(settings)
    shutil.copytree(tiny_files, tmp_path / "inbox", dirs_exist_ok=True)
    with running_ui(lake) as ui:
        wait_until(lambda: ui.runs() and ui.is_idle(), pause=2)
        assert (ui.runs()[0]["jobName"], ui.runs()[0]["status"]) == ("refresh", "SUCCESS")
    assert len([f for f in lake.raw.files(*lake.league_seasons()) if f.role == "events"]) == 12
