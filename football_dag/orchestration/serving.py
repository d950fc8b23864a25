"""Dagster's code server, daemon and UI for one lake, all on loopback."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import dagster as dg
import yaml
from filelock import FileLock, Timeout

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.lake import LAKE_VARIABLE, Lake
from football_dag.orchestration.cluster.instance import cluster_home
from football_dag.orchestration.mirroring import has_news, record_config, record_job
from football_dag.orchestration.reloading import WEBSERVER_VARIABLE
from football_dag.orchestration.specs import Names, Specs
from football_dag.pipeline.plan import Plan

HOST = "127.0.0.1"
_DEFINITIONS = "football_dag.definitions"
_CLUSTER_DEFINITIONS = "football_dag.orchestration.cluster.definitions"
# The instance of a format 1 lake names a subclass of this storage, whose file it can read.
_FORMAT_1_EVENT_LOG = "football_dag.orchestration.event_log\n  class: PooledSqliteEventLog"
_STOCK_EVENT_LOG = "dagster._core.storage.event_log\n  class: ConsolidatedSqliteEventLogStorage"
# Dagster's commands, as installed for this Python, which need not be on the PATH.
_RUN_SCRIPT = (
    "import sys; from importlib.metadata import entry_points; del sys.argv[0]; "
    "entry_points(group='console_scripts')[sys.argv[0]].load()()"
)
_START_SECONDS = 180
_STOP_SECONDS = 15
_HELD_RUNS = 4
# The rest is recorded by a sensor once the UI is up.
_RECORDING_SECONDS = 45


def serve(lake: Lake, port: int, on_ready: Callable[[str], None], *, cluster: bool = False) -> None:
    """Run until interrupted. `on_ready` gets the UI's address."""
    _claim(port)
    lake.create()
    specs = Specs(Plan(lake), Names())  # a faulty file is easier to read here than in the UI
    home = cluster_home() if cluster else instance_home(lake)
    os.environ |= {"DAGSTER_HOME": str(home), LAKE_VARIABLE: str(lake.root)}
    os.environ[WEBSERVER_VARIABLE] = address = f"http://{HOST}:{port}"
    code_port, workspace = _claim(0), home / "workspace.yaml"
    location = {"host": HOST, "port": code_port, "location_name": "football_dag"}
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        stack.enter_context(_only_server(home))
        log = stack.enter_context((home / "ui.log").open("wb"))
        workspace.write_text(yaml.safe_dump({"load_from": [{"grpc_server": location}]}))

        def start(*arguments: object) -> subprocess.Popen[bytes]:
            return stack.enter_context(_service(arguments, log))

        with dg.DagsterInstance.from_config(str(home)) as instance:
            module = ("-m", _CLUSTER_DEFINITIONS if cluster else _DEFINITIONS, "-d", home)
            code = start("dagster", "code-server", "start", *module, "-h", HOST, "-p", code_port)
            logs = stack.enter_context(closing(_OpenLogs(home)))
            _catch_up(specs, instance)
        _wait_for(code_port, code, log)
        daemon = start("dagster-daemon", "run", "-w", workspace)
        web = start("dagster-webserver", "-w", workspace, "-h", HOST, "-p", port)
        _wait_for(port, web, log)
        on_ready(address)
        while all(process.poll() is None for process in (code, daemon, web)):
            logs.hold_busy()
            time.sleep(0.5)
        raise UserError(f"One of Dagster's processes stopped. Its messages are in {log.name}.")


def instance_home(lake: Lake) -> Path:
    """The folder of the lake's own Dagster instance, with its configuration seeded."""
    if not storage.is_remote(lake.root):
        home = lake.root / ".dagster"
    elif folder := os.environ.get("DAGSTER_HOME"):
        home = Path(folder).absolute()
    else:
        raise UserError("A lake in an object store needs DAGSTER_HOME, for Dagster's own files.")
    home.mkdir(parents=True, exist_ok=True)
    file = home / "dagster.yaml"
    if not file.exists():
        shutil.copyfile(Path(__file__).with_name("dagster.yaml"), file)
    elif _FORMAT_1_EVENT_LOG in (text := file.read_text("utf-8")):
        storage.write_text(file, text.replace(_FORMAT_1_EVENT_LOG, _STOCK_EVENT_LOG))
    return home


class _OpenLogs:
    """Dagster connects for each event, and SQLite syncs its log whenever the last one closes.

    So the index of events and the latest runs' own files are kept open, which saves a third.
    """

    def __init__(self, home: Path) -> None:
        self._folder = home / "history/runs"
        self._held: dict[Path, sqlite3.Connection] = {}
        self._hold(self._folder / "index.db")

    def hold_busy(self) -> None:
        for log in self._folder.glob("*.db-wal"):
            self._hold(log.with_suffix(".db"))
        for database in [each for each in self._held if each.stem != "index"][:-_HELD_RUNS]:
            self._held.pop(database).close()

    def close(self) -> None:
        while self._held:
            self._held.popitem()[1].close()

    def _hold(self, database: Path) -> None:
        if database not in self._held and database.exists():
            self._held[database] = sqlite3.connect(database)
            with suppress(sqlite3.Error):
                self._held[database].execute("pragma schema_version")


def _catch_up(specs: Specs, instance: dg.DagsterInstance) -> None:
    if isinstance(instance.run_launcher, dg.DefaultRunLauncher):
        # Such runs died with the last server, and would hold up the queue for ever.
        stranded = [dg.DagsterRunStatus[s] for s in ("STARTING", "STARTED", "CANCELING")]
        for record in instance.get_run_records(dg.RunsFilter(statuses=stranded)):
            if record.dagster_run.status == dg.DagsterRunStatus.CANCELING:
                instance.report_run_canceled(record.dagster_run)
            else:
                instance.report_run_failed(record.dagster_run, "Dagster stopped during this run.")
    if specs.plan.league_seasons and has_news(specs, instance, specs.plan.states()):
        config = record_config(specs.names, most_seconds=_RECORDING_SECONDS).to_config_dict()
        quiet = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
        job = record_job(specs.names, specs.plan.lake)
        job.execute_in_process({**config, **quiet}, instance, raise_on_error=False)


@contextmanager
def _only_server(home: Path) -> Iterator[None]:
    try:
        with FileLock(home / "ui.lock", timeout=0):
            yield
    except Timeout as error:
        raise UserError("Another `football-dag ui` is already running on this lake.") from error


@contextmanager
def _service(arguments: tuple[object, ...], log: BinaryIO) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-c", _RUN_SCRIPT, *map(str, arguments), "--log-level", "warning"]
    process = subprocess.Popen(command, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()


def _claim(port: int) -> int:
    """Check that a port is free, or with 0 find one that is."""
    try:
        with socket.create_server((HOST, port)) as probe:
            return probe.getsockname()[1]
    except OSError as error:
        raise UserError(f"Port {port} is not free. Choose another with --port.") from error


def _wait_for(port: int, process: subprocess.Popen[bytes], log: BinaryIO) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.1)
    raise UserError(f"Dagster did not start. Its messages are in {log.name}.")
