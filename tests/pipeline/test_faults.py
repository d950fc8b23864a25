"""Whatever happens to a build, readers see whole tables and the next build finishes the job."""

import os
import random
import resource
import signal
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest

from football_dag import Lake, add, build
from football_dag.simulation import simulate
from tests.support import COMMAND, assert_same_tables, built_from_nothing, environment

pytestmark = pytest.mark.slow

TABLES = ("actions", "shots", "action_xt", "jxt_matches")


@pytest.fixture
def behind(tiny_files, tmp_path):
    """A lake that was built at the fifth matchday, and has since been given the sixth."""
    simulate(tmp_path / "early", leagues=1, teams=4, seasons=1, rounds=5)
    lake = built_from_nothing(tmp_path / "lake", tmp_path / "early")
    add(lake, tiny_files)
    return lake


def start_build(lake, *options, **popen):
    command = [*COMMAND, "build", "--lake", lake.root, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env=environment(), start_new_session=True, **pipes, **popen)


def checksum(lake, table):
    return lake.rows(f"select count(*), bit_xor(hash(t)) from {table} as t")[1][0]


@contextmanager
def watched(lake, finished):
    """Query throughout. Each answer must be the old table or the new one, and no raw file move."""
    whole = {(table, checksum(each, table)) for table in TABLES for each in (lake, finished)}
    raw = {file: file.read_bytes() for file in (lake.root / "raw").rglob("*") if file.is_file()}
    seen, stop = [], threading.Event()

    def read():
        while not stop.wait(0.05):
            table = TABLES[len(seen) % len(TABLES)]
            try:
                seen.append((table, checksum(Lake(lake.root), table)))
            except Exception as error:
                seen.append((table, repr(error)))

    reader = threading.Thread(target=read)
    reader.start()
    try:
        yield
    finally:
        stop.set()
        reader.join()
    assert seen
    assert set(seen) <= whole
    assert all(file.read_bytes() == content for file, content in raw.items())


def test_twenty_kills(behind, built_tiny_lake):
    moments = random.Random(0)
    receipts = behind.root / "receipts"
    with watched(behind, built_tiny_lake):
        for kill in range(20):
            started = time.time()
            process = start_build(behind, "--force")
            # Count from the first published step, so that no kill is wasted on start-up.
            while not any(
                file.stat().st_mtime > started for file in receipts.rglob("raw_files.json")
            ):
                assert process.poll() is None, process.communicate()
                time.sleep(0.02)
            time.sleep(moments.uniform(0, 0.2 * (kill + 1)))
            (os.killpg if kill % 2 else os.kill)(process.pid, signal.SIGKILL)
            process.communicate(timeout=60)  # the pipes close only when the workers have gone too
        build(behind)
    assert_same_tables(behind, built_tiny_lake)
    assert not list(behind.root.rglob("*.draft"))


def test_two_builds_at_once(behind, built_tiny_lake):
    with watched(behind, built_tiny_lake):
        builds = [start_build(behind), start_build(behind, "--force")]
        messages = [process.communicate() for process in builds]
    assert [process.returncode for process in builds] == [0, 0], messages
    assert_same_tables(behind, built_tiny_lake)
    assert build(behind).built == []


def test_writes_that_are_refused_half_way(behind, built_tiny_lake):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    with watched(behind, built_tiny_lake):
        process = start_build(behind, preexec_fn=limit_file_size)
        _, message = process.communicate()
        assert process.returncode == 1
        assert "File too large" in message and "Traceback" not in message
        build(behind)
    assert_same_tables(behind, built_tiny_lake)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk(small_disk, behind, built_tiny_lake):
    subprocess.run(["cp", "-r", behind.root, small_disk], check=True)
    lake, room = Lake(small_disk / "lake"), os.statvfs(small_disk)
    (small_disk / "filler").write_bytes(bytes(room.f_bavail * room.f_frsize - 50_000))
    with watched(lake, built_tiny_lake):
        process = start_build(lake)
        _, message = process.communicate()
        assert process.returncode == 1
        assert "No space left" in message and "Traceback" not in message
        (small_disk / "filler").unlink()
        build(lake)
    assert_same_tables(lake, built_tiny_lake)
