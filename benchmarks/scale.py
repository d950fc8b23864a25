"""Ten times the data: Wyscout's six competitions, repeated as ten seasons with the same players."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Comparison, command, main, measure
from benchmarks.product import backfill, linked_copy
from benchmarks.questions import LEAGUE, TOURNAMENT, answers
from football_dag import Lake

SEASONS = 10


def write_later_season(wyscout: Path, folder: Path, years: int) -> None:
    """The same matches, some years on. Ids need only be unique within a league-season."""
    folder.mkdir()
    for file in wyscout.iterdir():
        if not file.name.startswith("matches_"):
            (folder / file.name).symlink_to(file)
            continue
        matches = json.loads(file.read_bytes())
        for match in matches:
            match["dateutc"] = f"{int(match['dateutc'][:4]) + years}{match['dateutc'][4:]}"
            match["seasonId"] += years * 10**6
        (folder / file.name).write_text(json.dumps(matches))


def run(data: Path) -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        command(small, "add", data / "wyscout")
        for years in range(SEASONS):
            write_later_season(data / "wyscout", Path(scratch, str(years)), years)
            command(large, "add", Path(scratch, str(years)))
        unbuilt = linked_copy(large, Path(scratch, "unbuilt"))
        yield tournament(small, Path(scratch))
        once, tenfold = command(small, "build"), command(large, "build")
        yield Comparison(f"`build` of {6 * SEASONS} league-seasons", tenfold, "of 6", once, 1 / 12)
        yield from questions(small, large, Path(scratch))
        load = "from football_dag.definitions import defs; defs.get_repository_def()"
        loads = [
            measure([sys.executable, "-c", load], {"FOOTBALL_DAG_LAKE": str(lake)})
            for lake in (large, small)
        ]
        yield Comparison("Loading their definitions", loads[0], "of 6", loads[1], 0.5)
        yield Comparison(
            "Their backfill from the UI", backfill(unbuilt), "`build`", tenfold, 1 / 1.4
        )


def tournament(unbuilt: Path, scratch: Path) -> Comparison:
    typed = command(linked_copy(unbuilt, scratch / "typed"), "build", "--season", "2016")
    [euro] = Lake(unbuilt).league_seasons(season="2016")
    clicked = backfill(linked_copy(unbuilt, scratch / "clicked"), [euro.key])
    return Comparison("A tournament's backfill from the UI", clicked, "`build`", typed, 1 / 1.4)


def questions(small: Path, large: Path, scratch: Path) -> Iterator[Comparison]:
    usual = {name: costs for name, *costs in answers(small, LEAGUE, scratch)}
    for where, lake, cast in (
        ("of a tournament", small, TOURNAMENT),
        ("at ten times", large, LEAGUE),
    ):
        for name, typed, called in answers(lake, cast, scratch):
            yield Comparison(f"`{name}` {where}", typed, "of a league", usual[name][0], 0.5)
            yield Comparison("The same in Python", called, "of a league", usual[name][1], 0.1)


if __name__ == "__main__":
    main(run)
