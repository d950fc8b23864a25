"""The whole product as people run it: builds, a backfill from the UI, and the quick commands."""

import json
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.harness import FOOTBALL_DAG, Comparison, Cost, main, measure, resident_bytes
from benchmarks.loading import peer
from football_dag import Lake
from football_dag.pipeline import graph
from tests.orchestration.dagster_ui import running_ui

LAKE_LIBRARIES = "typer, duckdb, yaml, rich.cells"
SETTINGS = "pydantic.main, pydantic.fields"
COMMANDS = {
    ("--help",): "typer",
    ("status",): f"{LAKE_LIBRARIES}, {SETTINGS}",
    ("query", "select * from xpar order by xpar desc limit 10"): LAKE_LIBRARIES,
    ("scout", "man city"): f"{LAKE_LIBRARIES}, {SETTINGS}, pandas, rapidfuzz, xgboost",
    ("lineup", "man city"): f"{LAKE_LIBRARIES}, {SETTINGS}, pandas, rapidfuzz, scipy.optimize",
    ("forecast", "man city", "arsenal"): f"{LAKE_LIBRARIES}, {SETTINGS}, pandas, rapidfuzz",
}


def command(lake: Path, *arguments: object) -> Cost:
    return measure([*FOOTBALL_DAG, *arguments], {"FOOTBALL_DAG_LAKE": str(lake)})


def run(data: Path) -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as scratch:
        lake, unbuilt = Path(scratch, "lake"), Path(scratch, "unbuilt")
        command(lake, "add", data / "wyscout")
        shutil.copytree(lake, unbuilt)
        full = command(lake, "build")
        converting = peer("wyscout", data / "wyscout")
        yield Comparison("`build` of all Wyscout", full, "silly-kicks converting", converting, 2)
        yield Comparison("`build`, nothing changed", command(lake, "build"), "full build", full, 20)
        yield from quick_commands(lake)
        yield Comparison("The same from the UI", backfill(unbuilt), "full build", full, 0.5)
        yield from matchday(data / "wyscout", Path(scratch), full)


def quick_commands(lake: Path) -> Iterator[Comparison]:
    def best(*commands: list[object]) -> Cost:
        costs = (measure(each, {"FOOTBALL_DAG_LAKE": str(lake)}) for each in commands * 5)
        return min(costs, key=lambda cost: cost.wall_seconds)

    for arguments, libraries in COMMANDS.items():
        ours = best([*FOOTBALL_DAG, *arguments])
        importing = best([sys.executable, "-c", f"import {libraries}"])
        yield Comparison(f"`{arguments[0]}`", ours, "importing its libraries", importing, 0.5)


def backfill(lake: Path) -> Cost:
    """From the click to the backfill's end. The costs are those of all Dagster's processes."""

    def cpu_seconds() -> float:
        return psutil.cpu_times().user + psutil.cpu_times().system

    with running_ui(Lake(lake)) as ui:
        cpu, started, peak = cpu_seconds(), time.perf_counter(), 0
        backfill_id = ui.launch_backfill()
        while not (status := ui.backfill_ending(backfill_id)):
            peak = max(peak, resident_bytes(psutil.Process()))
            time.sleep(1)
        if status != "COMPLETED_SUCCESS":
            raise RuntimeError(f"The backfill ended as {status}")
        return Cost(time.perf_counter() - started, cpu_seconds() - cpu, peak / 2**20)


def matchday(wyscout: Path, scratch: Path, full: Cost) -> Iterator[Comparison]:
    """England's last round arrives, in files that replace the season's."""
    before, lake = scratch / "before", scratch / "matchday"
    before.mkdir()
    for file in wyscout.iterdir():
        if "England" not in file.name:
            (before / file.name).symlink_to(file)
    matches = json.loads((wyscout / "matches_England.json").read_bytes())
    played = {match["wyId"]: match for match in matches if match["gameweek"] < 38}
    events = json.loads((wyscout / "events_England.json").read_bytes())
    (before / "matches_England.json").write_text(json.dumps(list(played.values())))
    (before / "events_England.json").write_text(
        json.dumps([event for event in events if event["matchId"] in played])
    )
    del events
    command(lake, "add", before)
    command(lake, "build")
    command(lake, "add", wyscout)
    copy = shutil.copytree(lake, scratch / "matchday-copy")
    yield Comparison("`build` after a matchday", command(lake, "build"), "full build", full, 2)

    own = []
    for step in graph.stored_steps():
        if step.scope == "league" and set(graph.upstream_tables(step)) <= set(own):
            own += step.assets
    league_only = command(copy, "build", "--select", ",".join(own))
    yield Comparison("Its league's own assets", league_only, "full build", full, 4)


if __name__ == "__main__":
    main(run)
