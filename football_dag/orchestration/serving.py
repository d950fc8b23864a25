"""Dagster's code server, daemon and UI for one lake, all on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

import dagster as dg
import yaml
from filelock import FileLock, Timeout

from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.lake import LAKE_VARIABLE, Lake
from football_dag.orchestration.cluster.instance import cluster_home
from football_dag.orchestration.recording import unrecorded_events

HOST = "127.0.0.1"
_DEFINITIONS = "football_dag.definitions"
_CLUSTER_DEFINITIONS = "football_dag.orchestration.cluster.definitions"
_START_SECONDS = 180
_STOP_SECONDS = 15
# The rest is recorded by a sensor once the UI is up.
_RECORDING_SECONDS = 45


def serve(lake: Lake, port: int, on_ready: Callable[[str], None], *, cluster: bool = False) -> None:
    """Run until interrupted. `on_ready` gets the UI's address."""
    _claim(port)
    lake.create()
    _ = lake.settings  # a faulty file is easier to read here than in the UI
    home = cluster_home() if cluster else instance_home(lake)
    os.environ |= {"DAGSTER_HOME": str(home), LAKE_VARIABLE: str(lake.root)}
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
            _catch_up(lake, instance)
        _wait_for(code_port, code, log)
        daemon = start("football_dag.orchestration.daemon", "run", "-w", workspace)
        web = start("dagster_webserver", "-w", workspace, "-h", HOST, "-p", port)
        _wait_for(port, web, log)
        on_ready(f"http://{HOST}:{port}")
        while all(process.poll() is None for process in (code, daemon, web)):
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
    if not (home / "dagster.yaml").exists():
        shutil.copyfile(Path(__file__).with_name("dagster.yaml"), home / "dagster.yaml")
    return home


def _catch_up(lake: Lake, instance: dg.DagsterInstance) -> None:
    if isinstance(instance.run_launcher, dg.DefaultRunLauncher):
        # Such runs died with the last server, and would hold up the queue for ever.
        stranded = [dg.DagsterRunStatus[s] for s in ("STARTING", "STARTED", "CANCELING")]
        for run in instance.get_runs(dg.RunsFilter(statuses=stranded)):
            instance.report_run_failed(run, "Dagster was stopped during this run.")
    deadline = time.monotonic() + _RECORDING_SECONDS
    for batch in unrecorded_events(lake, instance):
        for event in batch:
            instance.report_runless_asset_event(event)
        if time.monotonic() > deadline:
            break


@contextmanager
def _only_server(home: Path) -> Iterator[None]:
    try:
        with FileLock(home / "ui.lock", timeout=0):
            yield
    except Timeout as error:
        raise UserError("Another `football-dag ui` is already running on this lake.") from error


@contextmanager
def _service(arguments: tuple[object, ...], log: BinaryIO) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-m", *map(str, arguments), "--log-level", "warning"]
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
