"""Every command on a lake in S3, and what it asks of the store."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

import football_dag
from football_dag.errors import UserError
from football_dag.lake import catalog, storage
from football_dag.pipeline import graph
from football_dag.pipeline.adding import remove
from football_dag.pipeline.plan import Plan
from football_dag.pipeline.running import run_order
from football_dag.reports.site import write_site
from tests.distributed.servers import HOST, SECRETS, assert_no_secret
from tests.orchestration.dagster_ui import free_port
from tests.support import assert_same_tables, cli

LAKE = "s3://lakes/shared/lake"


@pytest.fixture(scope="module")
def two_builds(store, tiny_files):
    """Started at once, on a new lake."""
    cli("add", tiny_files, "--lake", LAKE)
    storage.write_text(storage.locate(LAKE) / "settings.toml", "[operations]\ncores = 1")
    with ThreadPoolExecutor(2) as both:
        list(both.map(lambda _: football_dag.build(LAKE), range(2)))


@pytest.fixture
def lake(two_builds):
    return football_dag.Lake(LAKE)


def test_two_builds_at_once_give_the_tables_of_a_local_one(lake, built_tiny_lake):
    assert_same_tables(lake, built_tiny_lake)
    assert set(Plan(lake).states().values()) == {"done"}
    assert not (lake.root / ".locks").listing()


def test_two_runs_that_need_one_pooled_fit_make_it_once(lake):
    plan = Plan(lake)
    [member] = plan.league_seasons
    pooled = (name for name, step in graph.producers().items() if step.scope == "pool")
    table = next(name for name in pooled if plan.part(name, member).digest)
    task = plan.task(graph.producers()[table], member)
    lake.table_file(table, member).unlink()
    with ThreadPoolExecutor(2) as runs:
        first, second = runs.map(lambda _: run_order(Plan(lake).order(task)), range(2))
    assert first.finished_at == second.finished_at > plan.receipt(task).finished_at
    assert lake.table_file(table, member).exists()


def test_reading_commands_answer_as_on_disk(lake, built_tiny_lake):
    home, away = lake.table("teams").team_name[:2]
    for command in (
        ["status"],
        ["query", "select * from xt_grid order by all", "--format", "csv"],
        ["lineup", home, "--by", "chemistry"],
        ["forecast", home, away, "--format", "csv"],
    ):
        expected = cli(*command, "--lake", built_tiny_lake.root).stdout
        assert cli(*command, "--lake", LAKE).stdout == expected


def test_the_report_is_in_the_bucket_and_can_be_written_to_disk(lake, tmp_path):
    cli("report", "--out", tmp_path, "--lake", LAKE)
    pages = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert tmp_path / "index.html" in pages
    for page in pages:
        stored = lake.root / "report" / page.relative_to(tmp_path).as_posix()
        assert stored.read_bytes() == page.read_bytes()
    index = lake.root / "report/index.html"
    assert index.fs.info(index.path)["ContentType"] == "text/html"


def test_requests_are_few(lake, store, tiny_files):
    def requests_of(action):
        before = store.requests()
        action()
        return store.requests() - before

    Plan(lake).states()  # receipts that a process has seen are not fetched again
    listings = sum(len(step.tables) for step in graph.stored_steps())
    assert requests_of(lambda: football_dag.build(lake)) < listings + 10
    assert requests_of(lambda: write_site(lake, lake.root / "report")) < listings + 30
    assert requests_of(lambda: lake.sql("select avg(x), max(y) from shots")) <= 4
    assert requests_of(lambda: lake.sql("show tables")) <= 1
    assert requests_of(lambda: football_dag.add(lake, tiny_files)) < 20


def test_a_league_season_is_removed_from_a_lake_that_is_a_whole_bucket(store, tiny_files):
    address = "s3://whole"
    storage.locate(address).fs.mkdir("whole")
    lake = football_dag.Lake(address)
    football_dag.add(lake, tiny_files)
    football_dag.build(lake, select=["raw_files"])
    remove(lake, *lake.league_seasons())
    left = {name.removeprefix(f"{address}/") for name in lake.root.listing()}
    assert left == {"lake.json", "origins.json", "ledgers/origins.json", "settings.toml"}


def test_a_large_object_is_read_in_ranges_and_never_mixed_with_its_successor(address):
    root = storage.locate(address)

    def publish(salt):
        with storage.written_aside(root / "large.parquet") as draft:
            duckdb.sql(f"select hash(range + {salt}) as n from range(500000)").to_parquet(
                str(draft)
            )

    total = f"select sum(n) from '{root}/large.parquet'"
    publish(0)
    with pytest.raises(OSError, match="cannot be read"), catalog.connect(root) as connection:
        expected = duckdb.sql("select sum(hash(range)) from range(500000)").fetchall()
        assert connection.sql(total).fetchall() == expected
        publish(1)
        # Even a step that catches DuckDB's error does not hide the fault.
        with pytest.raises(duckdb.Error):
            connection.sql(total).fetchall()


def test_a_writer_that_fails_leaves_the_old_object(address):
    file = storage.locate(address) / "table"
    storage.write_text(file, "old")
    with pytest.raises(RuntimeError), storage.written_aside(file) as draft:
        draft.write_text("half")
        raise RuntimeError
    assert file.read_bytes() == b"old"


def test_a_lock_admits_one_at_a_time(address):
    root = storage.locate(address)

    def count_one(_):
        with storage.locked(root, "counter"):
            storage.write_json(root / "count", json.loads(storage.read(root / "count") or "0") + 1)

    with ThreadPoolExecutor(6) as writers:
        list(writers.map(count_one, range(24)))
    assert (root / "count").read_bytes() == b"24"


def test_a_lock_is_kept_while_its_holder_lives_and_lapses_when_it_does_not(address, monkeypatch):
    monkeypatch.setattr("football_dag.lake.s3.lease.LEASE_SECONDS", 2)
    root = storage.locate(address)

    def taken_at():
        with storage.locked(root, "fit"):
            return time.monotonic()

    with ThreadPoolExecutor(1) as other:
        with storage.locked(root, "fit"):
            [lock] = (root / ".locks").listing()
            waiting = other.submit(taken_at)
            time.sleep(5)
            released_at = time.monotonic()
        assert waiting.result() > released_at

    storage.locate(lock).write_bytes(b"of a holder that died")
    died_at = time.monotonic()
    assert 1.5 < taken_at() - died_at < 20


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"AWS_SECRET_ACCESS_KEY": SECRETS["s3 secret"] + "x"}, "cannot be read.*signature"),
        ({"FOOTBALL_DAG_LAKE": f"s3://id:{SECRETS['s3 secret']}@lakes/a"}, "Credentials go in"),
    ],
)
def test_a_bad_login_gets_one_message_without_the_secret(store, variables, message):
    done = cli("status", succeeds=False, **{"FOOTBALL_DAG_LAKE": LAKE} | variables)
    assert re.search(message, done.stderr)
    assert_no_secret(done.stdout + done.stderr, "The message")


def test_a_store_that_is_down_is_not_taken_for_an_empty_lake(store):
    down = {"AWS_ENDPOINT_URL": f"http://{HOST}:{free_port()}", "AWS_MAX_ATTEMPTS": 1}
    assert "Could not connect" in cli("status", "--lake", LAKE, succeeds=False, **down).stderr


def test_other_addresses_are_refused():
    with pytest.raises(UserError, match="s3://BUCKET/PREFIX"):
        football_dag.Lake("memory://lake")
