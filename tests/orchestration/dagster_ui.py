"""A running Dagster UI, driven through the same GraphQL that its pages use."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress

import httpx

from tests.support import COMMAND, environment

REPOSITORY = {"repositoryLocationName": "football_dag", "repositoryName": "__repository__"}
ENDED = ("COMPLETED", "COMPLETED_SUCCESS", "COMPLETED_FAILED", "FAILED", "CANCELED")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=300, pause=0.5, note=""):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up after {seconds} s {note}"
        time.sleep(pause)
    return result


class DagsterUi:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"
        self._client = httpx.Client(trust_env=False, timeout=120)

    def ask(self, query, **variables):
        body = {"query": query, "variables": variables}
        answer = self._client.post(f"{self.url}/graphql", json=body).json()
        assert "errors" not in answer, answer
        [value] = answer["data"].values()
        return value

    def is_up(self):
        with suppress(httpx.TransportError):
            return bool(self.ask("{ assetNodes { id } }"))
        return False

    def partitions(self, asset):
        query = "query($key: String!) { assetNodes(assetKeys: [{path: [$key]}]) { partitionKeys } }"
        return [key for node in self.ask(query, key=asset) for key in node["partitionKeys"]]

    def assets(self):
        """Each asset, with whether it can be materialized."""
        nodes = self.ask("{ assetNodes { assetKey { path } isMaterializable } }")
        return {node["assetKey"]["path"][0]: node["isMaterializable"] for node in nodes}

    def runs(self):
        query = (
            "{ runsOrError { ... on Runs { results { id jobName status tags { key value } } } } }"
        )
        runs = self.ask(query)["results"]
        leagues = ({t["key"]: t["value"] for t in run.pop("tags")}.get("league") for run in runs)
        return [run | {"league": league} for run, league in zip(runs, list(leagues), strict=True)]

    def launch_run(self, assets, partition):
        selector = REPOSITORY | {
            "jobName": "Build",
            "assetSelection": [{"path": [a]} for a in assets],
        }
        tags = [{"key": "dagster/partition", "value": partition}]
        launched = self.ask(
            """mutation($params: ExecutionParams!) { launchRun(executionParams: $params) {
                ... on LaunchRunSuccess { run { id } } ... on Error { message }
            } }""",
            params={"selector": selector, "executionMetadata": {"tags": tags}},
        )
        assert "run" in launched, launched
        return launched["run"]["id"]

    def execute_again(self, run_id):
        launched = self.ask(
            """mutation($id: String!) {
                launchRunReexecution(
                    reexecutionParams: {parentRunId: $id, strategy: FROM_FAILURE}
                ) {
                    ... on LaunchRunSuccess { run { id } } ... on Error { message }
                }
            }""",
            id=run_id,
        )
        assert "run" in launched, launched
        return launched["run"]["id"]

    def wait_for_run(self, run_id):
        def ending():
            [status] = (run["status"] for run in self.runs() if run["id"] == run_id)
            return status if status in ("SUCCESS", "FAILURE", "CANCELED") else None

        return wait_until(ending)

    def is_idle(self):
        return all(run["status"] in ("SUCCESS", "FAILURE", "CANCELED") for run in self.runs())

    def launch_backfill(self, only=(), partitions=(), job="Build"):
        """Of every asset and partition, or of those named, as the Materialize button does."""
        names = only or [
            name for name, is_materializable in self.assets().items() if is_materializable
        ]
        assets = [{"path": [name]} for name in names]
        extent = {"partitionNames": partitions or self.partitions("raw_files")}
        if job:
            partition_set = {"partitionSetName": f"{job}_partition_set"}
            extent["selector"] = partition_set | {"repositorySelector": REPOSITORY}
        launched = self.ask(
            """mutation($params: LaunchBackfillParams!) {
                launchPartitionBackfill(backfillParams: $params) {
                    ... on LaunchBackfillSuccess { backfillId }
                    ... on Error { message }
                }
            }""",
            params={"assetSelection": assets} | extent,
        )
        assert "backfillId" in launched, launched
        return launched["backfillId"]

    def backfill_ending(self, backfill_id):
        """How the backfill ended, or None while it goes on."""
        query = """query($id: String!) {
            partitionBackfillOrError(backfillId: $id) { ... on PartitionBackfill { status } }
        }"""
        status = self.ask(query, id=backfill_id)["status"]
        return status if status in ENDED else None

    def wait_for_backfill(self, backfill_id, seconds=600):
        return wait_until(lambda: self.backfill_ending(backfill_id), seconds)


@contextmanager
def running_ui(lake, command=(*COMMAND, "ui"), cwd=None):
    port = free_port()
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            [*command, "--port", str(port)],
            env=environment(FOOTBALL_DAG_LAKE=lake.root),
            cwd=cwd,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            ui = DagsterUi(port)
            wait_until(lambda: process.poll() is not None or ui.is_up())
            assert process.poll() is None
            yield ui
        except BaseException as error:
            log.seek(0)
            error.add_note(log.read()[-6000:])
            raise
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
