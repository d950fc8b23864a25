"""Two Celery workers on a lake in S3, with real Redis and Postgres. The tests share one cluster."""

import subprocess

import pytest

import football_dag
from football_dag.lake import storage
from football_dag.simulation import simulate
from tests.distributed.cluster import running_cluster
from tests.distributed.servers import SECRETS, assert_no_secret, program
from tests.orchestration.agreement import seen_by_dagster
from tests.orchestration.dagster_ui import free_port, wait_until
from tests.support import assert_same_tables, built_from_nothing, cli


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    simulate(folder, leagues=2, teams=4, seasons=1)
    return folder


@pytest.fixture(scope="module")
def local_lake(files, tmp_path_factory):
    return built_from_nothing(tmp_path_factory.mktemp("local") / "lake", files)


@pytest.fixture(scope="module")
def cluster(store, files, tmp_path_factory):
    """After a backfill of everything."""
    lake = football_dag.Lake("s3://lakes/cluster")
    football_dag.add(lake, files, follow=False)
    storage.write_text(lake.root / "settings.toml", "[operations]\ncores=1\nsensor_seconds=3600")
    with running_cluster(lake, tmp_path_factory.mktemp("cluster")) as started:
        assert started.backfill() == "COMPLETED_SUCCESS", started.log("first")[-5000:]
        yield started


def forget(lake, league_season, *tables):
    """Delete tables from the store, so that the next run has them to make."""
    for table in tables:
        lake.table_file(table, league_season).unlink()


def test_a_backfill_uses_both_workers_and_equals_the_local_build(cluster, local_lake):
    runs = cluster.ui.runs()
    assert {run["status"] for run in runs} == {"SUCCESS"}
    league_runs = [run for run in runs if run["jobName"] == "Build"]
    assert sorted(map(cluster.worker_of, league_runs)) == ["first", "second"]
    # The report of the run that ended first may have lacked the other league.
    assert {task.step.layer for task in football_dag.build(cluster.lake).built} <= {
        "report",
        "marts",
        "models",
    }
    seen, unsound = seen_by_dagster(cluster.ui.ask, cluster.ui.partitions("xpar"))
    assert not unsound and {seen[at] for at in seen if at[0] == "actions"} == {"fresh"}
    assert_same_tables(cluster.lake, local_lake)


def test_scouting_answers_as_on_disk(cluster, local_lake):
    team = local_lake.table("teams").team_name[0]
    command = ("scout", team, "--min-minutes", 0, "--format", "csv", "--lake")
    assert cli(*command, cluster.lake.root).stdout == cli(*command, local_lake.root).stdout != ""


def test_a_failed_league_fails_its_own_run_alone(cluster, local_lake):
    lake, earlier = cluster.lake, cluster.ui.runs()
    north, south = lake.league_seasons()
    lost = next(file for file in lake.raw.files(south) if file.role == "events").location
    content = lost.read_bytes()
    lost.unlink()
    for league_season in (north, south):
        forget(lake, league_season, "statsbomb_events", "shot_xg")

    assets = ["statsbomb_events", "shots", "shot_context", "shot_xg"]
    assert cluster.backfill(assets) == "COMPLETED_FAILED"
    runs = [run for run in cluster.ui.runs() if run not in earlier]
    assert sorted(run["status"] for run in runs) == ["FAILURE", "SUCCESS"]  # and no retry
    assert lake.table("shot_xg").equals(local_lake.table("shot_xg"))
    assert set(lake.table("statsbomb_events").league) == {north.league}
    assert lake.table("shots").equals(local_lake.table("shots"))

    lost.write_bytes(content)
    football_dag.build(lake, select=["shot_xg"])


def test_a_killed_workers_run_is_done_again_by_the_other(cluster, local_lake):
    lake, earlier = cluster.lake, cluster.ui.runs()
    north = lake.league_seasons()[0]
    tables = ["statsbomb_events", "actions", "shots"]
    forget(lake, north, *tables)
    # A job's backfill counts the lost run as a failure, and may end before the retry begins.
    backfill = cluster.ui.launch_backfill(tables, [north.key], job=None)

    wait_until((lake.root / ".locks").listing, pause=0.05)
    [run] = (run for run in cluster.ui.runs() if run not in earlier)
    cluster.kill(cluster.worker_of(run))
    assert not lake.table_file("shots", north).exists()

    assert cluster.ui.wait_for_backfill(backfill) == "COMPLETED_SUCCESS"
    retry, killed = (run for run in cluster.ui.runs() if run not in earlier)
    assert (killed["status"], retry["status"]) == ("FAILURE", "SUCCESS")
    assert "is gone" in " ".join(cluster.messages(killed))
    assert cluster.worker_of(retry) in cluster.workers
    for table in tables:
        assert lake.table(table).equals(local_lake.table(table))


def test_credentials_reach_no_log_file_object_or_record(cluster):
    dump = [program("pg_dump"), "--dbname", cluster.addresses["FOOTBALL_DAG_POSTGRES"]]
    records = subprocess.run(dump, check=True, capture_output=True).stdout
    assert b"ASSET_MATERIALIZATION" in records and b"s3://lakes/cluster/tables" in records
    assert_no_secret(records, "Dagster's runs, events and asset metadata")
    assert_no_secret(cluster.ui.ask("{ instance { info } }")["info"], "The UI's configuration page")

    on_disk = [file for file in cluster.folder.rglob("*") if file.is_file()]
    assert {"ui.log", "first.log", "second.log", "dagster.yaml"} <= {file.name for file in on_disk}
    for file in on_disk:
        assert_no_secret(file.read_bytes(), file)
    objects = storage.read_folder(cluster.lake.root)
    assert "s3://lakes/cluster/report/index.html" in objects
    for address, content in objects.items():
        assert_no_secret(content, address)


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("FOOTBALL_DAG_REDIS", "", "needs these environment variables: FOOTBALL_DAG_REDIS"),
        ("FOOTBALL_DAG_REDIS", "redis://:{redis}/x@127.0.0.1:{closed}", "in FOOTBALL_DAG_REDIS"),
        ("FOOTBALL_DAG_POSTGRES", "postgresql://a:{postgres}@127.0.0.1:{closed}", "not reached"),
    ],
)
def test_a_worker_names_a_faulty_variable_and_not_its_value(
    cluster, tmp_path, variable, value, message
):
    variables = cluster.addresses | {variable: value.format(**SECRETS, closed=free_port())}
    arguments = ("worker", "--lake", cluster.lake.root)
    done = cli(*arguments, succeeds=False, DAGSTER_HOME=tmp_path, **variables)
    assert message in done.stderr
    assert_no_secret(done.stdout + done.stderr, "The message")
