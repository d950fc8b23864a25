"""Raw files to `actions`, reading included, against silly-kicks converting the same files.

The ratio is of CPU time, as we use every core and the peer uses one.
"""

import tempfile
from functools import cache
from pathlib import Path

from benchmarks.harness import FOOTBALL_DAG, Comparison, Cost, main, measure, peer_python

PEER_SCRIPT = Path(__file__).parent / "peers" / "silly_kicks_convert.py"
PROVIDERS = {"wyscout": ("Wyscout", 10), "statsbomb": ("StatsBomb", 7)}


@cache
def peer(*arguments: object) -> Cost:
    return measure(
        [peer_python("silly-kicks", ["silly-kicks", "pyarrow"]), PEER_SCRIPT, *arguments]
    )


def load(folder: Path, lake: str, *choices: str) -> Cost:
    adding = measure([*FOOTBALL_DAG, "add", folder, "--lake", lake])
    return adding + measure(
        [*FOOTBALL_DAG, "build", "--select", "actions", "--lake", lake, *choices]
    )


def run(data: Path) -> list[Comparison]:
    comparisons = []
    for provider, (name, goal) in PROVIDERS.items():
        # Both sides then find the files in the operating system's cache.
        for file in (data / provider).rglob("*.json"):
            file.read_bytes()
        with tempfile.TemporaryDirectory() as lake:
            ours = load(data / provider, lake)
        theirs = peer(provider, data / provider)
        work = f"{name}, {int(theirs.output):,} matches, raw files to `actions`"
        comparisons.append(Comparison(work, ours, "silly-kicks", theirs, goal))
    return comparisons


if __name__ == "__main__":
    main(run)
