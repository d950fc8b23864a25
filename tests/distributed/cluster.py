"""The UI and two workers, started as the docs say, each with a `DAGSTER_HOME` of its own."""

import os
import signal
from contextlib import ExitStack, contextmanager

import pytest
import yaml

from tests.distributed import servers
from tests.orchestration.dagster_ui import DagsterUi, free_port
from tests.support import CHECKOUT, COMMAND, environment

_EVENTS = """query($id: ID!) { logsForRun(runId: $id) { ... on EventConnection { events {
    ... on MessageEvent { message }
} } } }"""


class Cluster:
    def __init__(self, lake, folder, stack):
        self.lake, self.folder, self._stack = lake, folder, stack
        self.addresses = {
            "FOOTBALL_DAG_REDIS": stack.enter_context(servers.redis(folder)),
            "FOOTBALL_DAG_POSTGRES": stack.enter_context(servers.postgres(folder)),
        }
        self.workers = {}
        port = free_port()
        self.ui = DagsterUi(port)
        self._hurry(folder / "ui")
        self._start("ui", ["ui", "--cluster", "--port", port], self.ui.is_up)

    def add_worker(self, name):
        self.workers[name] = self._start(name, ["worker"], lambda: " ready." in self.log(name))

    def kill(self, name):
        """As when its machine loses power: the worker, its run and the run's processes."""
        os.killpg(self.workers.pop(name).pid, signal.SIGKILL)

    def backfill(self, assets=()):
        return self.ui.wait_for_backfill(self.ui.launch_backfill(assets), seconds=1200)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def worker_of(self, run):
        return next((name for name in self.workers if run["id"] in self.log(name)), None)

    def messages(self, run):
        return [event["message"] for event in self.ui.ask(_EVENTS, id=run["id"])["events"]]

    def _start(self, name, arguments, is_up):
        home = self.folder / name
        env = environment(FOOTBALL_DAG_LAKE=self.lake.root, DAGSTER_HOME=home, **self.addresses)
        log = self.folder / f"{name}.log"
        started = servers.running([*COMMAND, *arguments], log, is_up, env=env)
        return self._stack.enter_context(started)

    @staticmethod
    def _hurry(home):
        shipped = CHECKOUT / "football_dag/orchestration/cluster/dagster.yaml"
        configuration = yaml.safe_load(shipped.read_text())
        configuration["run_monitoring"]["poll_interval_seconds"] = 3
        home.mkdir()
        (home / "dagster.yaml").write_text(yaml.safe_dump(configuration))


@contextmanager
def running_cluster(lake, folder):
    pytest.importorskip("dagster_celery")
    with ExitStack() as stack:
        cluster = Cluster(lake, folder, stack)
        cluster.add_worker("first")
        cluster.add_worker("second")
        yield cluster
