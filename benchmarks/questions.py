"""The questions that people ask of a built lake, through the command line and from Python."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.harness import Cost, command
from football_dag import Lake
from football_dag.decisions.chemistry import network
from football_dag.decisions.compare import compare
from football_dag.decisions.forecast import forecast
from football_dag.decisions.lineup import lineup
from football_dag.decisions.scout import scout
from football_dag.decisions.similar import similar
from football_dag.pipeline.status import status
from football_dag.reports.brief import write_brief
from football_dag.reports.clips import find_clips


@dataclass(frozen=True)
class Cast:
    team: str
    opponent: str
    player: str
    rival: str
    season: str


LEAGUE = Cast("man city", "liverpool", "de bruyne", "eriksen", "2017-18")
TOURNAMENT = Cast("france", "germany", "griezmann", "payet", "2016")


def answers(lake: Path, cast: Cast, scratch: Path) -> Iterator[tuple[str, Cost, Cost]]:
    """Each question, with its best of three as a command and as a function."""
    team, opponent, player, rival = cast.team, cast.opponent, cast.player, cast.rival
    match, brief = f"{opponent} v {team}", scratch / "brief"
    questions = {
        "lineup": ((team,), lineup, (team,)),
        "scout": ((team,), scout, (team,)),
        "similar": ((player,), similar, (player,)),
        "compare": ((player, rival), compare, ([player, rival],)),
        "chemistry": ((team,), network, (team,)),
        "forecast": ((opponent, team), forecast, (opponent, team)),
        "clips": ((match, "--out", scratch / "clips.xml"), find_clips, (match,)),
        "report --team": ((team, "--out", brief), write_brief, (team, brief)),
    }
    for name, (words, function, arguments) in questions.items():
        call = partial(function, Lake(lake), *arguments, season=cast.season)
        yield name, best(lake, *name.split(), *words, "--season", cast.season), _best_call(call)
    query = "select * from xpar order by xpar desc limit 10"
    yield "query", best(lake, "query", query), _best_call(partial(Lake(lake).sql, query))
    yield "status", best(lake, "status"), _best_call(partial(status, Lake(lake)))


def best(lake: Path, *arguments: object) -> Cost:
    costs = (command(lake, *arguments) for _ in range(3))
    return min(costs, key=lambda cost: cost.cpu_seconds)


def _best_call(call: partial[object]) -> Cost:
    seconds = []
    for _ in range(3):
        started = time.process_time()
        call()
        seconds.append(time.process_time() - started)
    return Cost(min(seconds), min(seconds), 0)
