"""Lakes that the tests share. Each is built once, as far as a test asks, and must not be changed.

`FOOTBALL_DAG_REAL_DATA` names the folder of real data; without it those tests skip.
`FOOTBALL_DAG_TEST_LAKES` names a folder that keeps the lakes from one run to the next.
"""

import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import football_dag
from football_dag.pipeline.versions import code_hash

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SLOW_FIXTURES = {"real_data", "browser", "either_reader_of", "store"}


def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def lakes_folder(tmp_path_factory):
    if kept := os.environ.get("FOOTBALL_DAG_TEST_LAKES"):
        return Path(kept)
    own = tmp_path_factory.getbasetemp()
    return (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "lakes"


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("FOOTBALL_DAG_REAL_DATA")):
        pytest.skip("FOOTBALL_DAG_REAL_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def real_lake(real_data, lakes_folder):
    def built(folder, select=()):
        return shared_lake(lakes_folder / Path(folder).name, real_data / folder, select)

    return built


@pytest.fixture(scope="session")
def demo_lake(lakes_folder):
    from football_dag.simulation import simulate

    name = f"demo-{code_hash('football_dag.simulation')[:6]}"
    files = lakes_folder / f"{name}-files"
    with FileLock(lakes_folder / f"{name}.lock"):
        if not files.exists():
            simulate(files.with_suffix(".draft"))
            files.with_suffix(".draft").rename(files)
    return lambda select=(): shared_lake(lakes_folder / name, files, select)


@pytest.fixture(scope="session")
def tiny_files(tmp_path_factory):
    """One simulated league-season of four clubs."""
    from football_dag.simulation import simulate

    folder = tmp_path_factory.mktemp("tiny")
    simulate(folder, leagues=1, teams=4, seasons=1)
    return folder


@pytest.fixture(scope="session")
def built_tiny_lake(tiny_files, tmp_path_factory):
    return shared_lake(tmp_path_factory.mktemp("built") / "lake", tiny_files, ())


@pytest.fixture
def tiny_lake(built_tiny_lake, tmp_path):
    """A built lake that a test may change."""
    return football_dag.Lake(shutil.copytree(built_tiny_lake.root, tmp_path / "lake"))


def shared_lake(root, files, select):
    with FileLock(f"{root}.lock"):
        lake = football_dag.Lake(root)
        if not lake.origins.followed():
            football_dag.add(lake, files)
        football_dag.build(lake, select=select)
    return lake
