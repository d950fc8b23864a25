"""The whole product as people run it: builds, a backfill from the UI, and the quick commands."""

import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.harness import Comparison, Cost, command, main, resident_bytes
from benchmarks.loading import peer
from benchmarks.questions import LEAGUE, answers
from football_dag import Lake
from tests.orchestration.dagster_ui import running_ui


def run(data: Path) -> Iterator[Comparison]:
    wyscout = data / "wyscout"
    with tempfile.TemporaryDirectory() as folder:
        scratch, lake = Path(folder), Path(folder, "lake")
        adding = command(lake, "add", wyscout)
        unbuilt = linked_copy(lake, scratch / "unbuilt")
        command(linked_copy(lake, scratch / "first"), "build")  # which compiles the kernels
        building = command(lake, "build")
        whole, converting = adding + building, peer("wyscout", wyscout)
        work = "`add` and `build` of all Wyscout"
        yield Comparison(work, whole, "silly-kicks converting", converting, 3)
        idle = command(lake, "build")
        yield Comparison("`build`, nothing changed", idle, "full build", building, 20)
        yield from quick_commands(lake, scratch)
        day = matchday(wyscout, linked_copy(lake, scratch / "matchday"), scratch)
        work = "`add` and `build` of a matchday"
        yield Comparison(work, day, "of all Wyscout", whole, 1 / 0.33)
        yield Comparison("A backfill from the UI", backfill(unbuilt), "`build`", building, 1 / 1.4)


def linked_copy(lake: Path, copy: Path) -> Path:
    """A lake's files are replaced and never changed, so two lakes can share them."""
    ignored = shutil.ignore_patterns(".locks")
    return shutil.copytree(lake, copy, copy_function=os.link, ignore=ignored)


def quick_commands(lake: Path, scratch: Path) -> Iterator[Comparison]:
    costs = {name: cost for name, cost, _ in answers(lake, LEAGUE, scratch)}
    lineup = costs.pop("lineup")
    yield from (
        Comparison(f"`{name}`", cost, "`lineup`", lineup, 1) for name, cost in costs.items()
    )


def backfill(lake: Path, partitions: Sequence[str] = ()) -> Cost:
    """From the click to the backfill's end. The costs are those of all Dagster's processes."""
    seconds: dict[psutil.Process, float] = {}

    def cpu_seconds() -> float:
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):  # one that has ended keeps its last reading
                seconds[process] = sum(process.cpu_times()[:2])
        return sum(seconds.values())

    with running_ui(Lake(lake)) as ui:
        cpu, started, peak = cpu_seconds(), time.perf_counter(), 0
        backfill_id = ui.launch_backfill(partitions=partitions)
        while not (status := ui.backfill_ending(backfill_id)):
            peak = max(peak, resident_bytes(psutil.Process()))
            for _ in range(4):
                time.sleep(0.5)
                cpu_seconds()
        if status != "COMPLETED_SUCCESS":
            raise RuntimeError(f"The backfill ended as {status}")
        return Cost(time.perf_counter() - started, cpu_seconds() - cpu, peak / 2**20)


def matchday(wyscout: Path, lake: Path, scratch: Path) -> Cost:
    """England's last round arrives in a built lake, in files that replace the season's."""
    before, after = scratch / "before", scratch / "after"
    for folder in (before, after):
        folder.mkdir()
        for name in ("players.json", "teams.json", "coaches.json"):
            (folder / name).symlink_to(wyscout / name)
    matches = json.loads((wyscout / "matches_England.json").read_bytes())
    played = {match["wyId"]: match for match in matches if match["gameweek"] < 38}
    events = json.loads((wyscout / "events_England.json").read_bytes())
    (before / "matches_England.json").write_text(json.dumps(list(played.values())))
    (before / "events_England.json").write_text(
        json.dumps([event for event in events if event["matchId"] in played])
    )
    del events
    for name in ("matches_England.json", "events_England.json"):
        (after / name).symlink_to(wyscout / name)
    command(lake, "remove", "--league", "england", "--season", "2017-18", "--yes")
    command(lake, "add", before)
    command(lake, "build")
    return command(lake, "add", after) + command(lake, "build")


if __name__ == "__main__":
    main(run)
