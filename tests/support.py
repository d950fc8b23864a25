"""Running the command as a user does, and comparing lakes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd

import football_dag
from football_dag.pipeline import graph

CHECKOUT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "football_dag"]


def environment(**extra):
    inherited = {
        k: v for k, v in os.environ.items() if k not in ("FOOTBALL_DAG_LAKE", "DAGSTER_HOME")
    }
    return inherited | {"PYTHONPATH": str(CHECKOUT)} | {k: str(v) for k, v in extra.items()}


def cli(*arguments, succeeds=True, cwd=None, **extra):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        env=environment(**extra),
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done


def deliver(source, inbox, league, season=""):
    """Copy in some league-seasons' files, as a provider's feed would."""
    shutil.copytree(source, inbox, dirs_exist_ok=True, ignore=shutil.ignore_patterns("[0-9]*"))
    for listing in (source / "matches").glob("*/*.json"):
        listed = json.loads(listing.read_text())
        if league in str(listed[0]["competition"]) and season in listed[0]["season"]["season_name"]:
            matches = [f"{match['match_id']}.json" for match in listed]
            files = [listing, *(f for name in matches for f in source.glob(f"*/{name}"))]
            for file in files:
                (inbox / file.relative_to(source)).parent.mkdir(exist_ok=True)
                shutil.copy(file, inbox / file.relative_to(source))


def built_from_nothing(root, *folders):
    for folder in folders:
        football_dag.add(root, folder)
    football_dag.build(root)
    return football_dag.Lake(root)


def assert_same_tables(lake, expected):
    """From core on. Raw and staged tables also hold the history of deliveries."""
    assert lake.league_seasons() == expected.league_seasons()
    for step in graph.stored_steps():
        for table in step.tables if step.layer not in ("raw", "staging") else ():
            pd.testing.assert_frame_equal(
                lake.table(table.name), expected.table(table.name), obj=table.name
            )


def receipt_times(lake):
    """When each task last ran, by `key/step`."""
    receipts = lake.root / "receipts"
    return {
        file.relative_to(receipts).with_suffix("").as_posix(): file.stat().st_mtime_ns
        for file in receipts.rglob("*.json")
    }


def rerun_since(lake, before):
    return {task for task, time in receipt_times(lake).items() if before.get(task) != time}
