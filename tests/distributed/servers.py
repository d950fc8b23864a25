"""Redis, Postgres and an S3 server (SeaweedFS), each on free loopback ports with a password."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.orchestration.dagster_ui import free_port, wait_until

HOST = "127.0.0.1"
SECRETS = {
    "s3 key id": "made-up-key-id-4417",
    "s3 secret": "made-up-s3-secret-9051",
    "redis": "made-up-redis-password-2386",
    "postgres": "made-up-postgres-password-7702",
}


def program(name):
    """Where a server is installed. Without it the test skips, unless `.ci/run` promised it."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    found = shutil.which(name, path=os.pathsep.join(map(str, [os.environ["PATH"], *debian])))
    if not found:
        give_up = pytest.fail if os.environ.get("FOOTBALL_DAG_SERVERS_REQUIRED") else pytest.skip
        give_up(f"{name} is not installed")
    return found


def assert_no_secret(text, where):
    content = text if isinstance(text, bytes) else text.encode()
    leaked = [name for name, secret in SECRETS.items() if secret.encode() in content]
    assert not leaked, f"{where} holds: {leaked}"


@contextmanager
def running(command, log, is_up, stop=signal.SIGKILL, **options):
    with log.open("w") as output:
        process = subprocess.Popen(
            [*map(str, command)], stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        wait_until(lambda: process.poll() is not None or is_up(), pause=0.2)
        assert process.poll() is None, log.read_text()
        yield process
    finally:
        process.send_signal(stop)
        with suppress(subprocess.TimeoutExpired):
            process.wait(30)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@contextmanager
def redis(folder):
    port, password = free_port(), SECRETS["redis"]
    command = [program("redis-server"), "--bind", HOST, "--port", port, "--requirepass", password]
    with running([*command, "--save", ""], folder / "redis.log", lambda: listens(port), cwd=folder):
        yield f"redis://:{password}@{HOST}:{port}/0"


@contextmanager
def postgres(folder):
    port, log = free_port(), folder / "postgres.log"
    # Postgres refuses to run as root, and its own user cannot enter pytest's folders.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as home:
        if user:
            shutil.chown(home, user)
        Path(home, "password").write_text(SECRETS["postgres"])
        login = ["-U", "dagster", "--pwfile", "password", "-A", "md5"]
        create = [program("initdb"), "-D", "data", "-E", "UTF8", "--no-sync", *login]
        subprocess.run(create, user=user, cwd=home, check=True, capture_output=True)
        command = [program("postgres"), "-D", "data", "-h", HOST, "-p", port, "-k", "", "-F"]

        def is_up():
            return "ready to accept" in log.read_text()

        english = os.environ | {"LC_ALL": "C"}
        command += ["-c", "lc_messages=C"]
        with running(command, log, is_up, signal.SIGQUIT, user=user, cwd=home, env=english):
            yield f"postgresql://dagster:{SECRETS['postgres']}@{HOST}:{port}/postgres"


class ObjectStore:
    def __init__(self, port, metrics_port):
        self._metrics = f"http://{HOST}:{metrics_port}/metrics"
        # All explicit, so that no client looks for the machine's own account.
        self.environment = {
            "AWS_ENDPOINT_URL": f"http://{HOST}:{port}",
            "AWS_ACCESS_KEY_ID": SECRETS["s3 key id"],
            "AWS_SECRET_ACCESS_KEY": SECRETS["s3 secret"],
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "NO_PROXY": HOST,
        }

    def requests(self):
        """How many S3 requests the server has answered."""
        text = httpx.get(self._metrics, trust_env=False).text
        return sum(map(int, re.findall(r"^SeaweedFS_s3_request_total\S* (\d+)$", text, re.M)))


@contextmanager
def object_store(folder):
    key = {"accessKey": SECRETS["s3 key id"], "secretKey": SECRETS["s3 secret"]}
    identity = {
        "name": "tests",
        "credentials": [key],
        "actions": ["Admin", "Read", "Write", "List"],
    }
    (folder / "users.json").write_text(json.dumps({"identities": [identity]}))
    parts = ("master", "volume", "filer", "s3")
    ports = {f"{part}.{port}": free_port() for part in parts for port in ("port", "port.grpc")}
    options = ports | {
        "metricsPort": free_port(),
        "dir": folder,
        "ip": HOST,
        "ip.bind": HOST,
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 1000,
        "master.raftHashicorp": "true",
        "volume.max": 50,
        "volume.minFreeSpace": 0,
        "filer.localSocket": "filer.sock",
        "s3": "true",
        "s3.config": "users.json",
        "s3.iam": "false",
        "s3.localSocket": "s3.sock",
        "s3.port.iceberg": 0,
    }
    command = [program("weed"), "server", *(f"-{name}={value}" for name, value in options.items())]
    try:
        with running(command, folder / "s3.log", lambda: listens(ports["s3.port"]), cwd=folder):
            yield ObjectStore(ports["s3.port"], options["metricsPort"])
    finally:
        for part in parts:  # no option moves these
            Path(f"/tmp/seaweedfs-{part}-grpc-{ports[f'{part}.port.grpc']}.sock").unlink(True)
