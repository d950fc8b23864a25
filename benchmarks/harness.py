"""Measuring whole commands, and keeping each peer in an environment of its own.

A benchmark is a module with `run(data)`, which gives comparisons, where `data` is the folder of
real data, and ends with `if __name__ == "__main__": main(run)`.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

PEERS = Path(os.environ.get("FOOTBALL_DAG_PEERS", Path(__file__).parent / ".peers"))
FOOTBALL_DAG = (sys.executable, "-m", "football_dag")
ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


@dataclass(frozen=True)
class Cost:
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str = ""

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.wall_seconds + other.wall_seconds,
            self.cpu_seconds + other.cpu_seconds,
            max(self.peak_megabytes, other.peak_megabytes),
        )

    def __str__(self) -> str:
        return (
            f"{self.wall_seconds:.3g} s, {self.cpu_seconds:.3g} CPU s, {self.peak_megabytes:.0f} MB"
        )


@dataclass(frozen=True)
class Comparison:
    """`goal` is the least ratio of the reference's CPU time to ours."""

    work: str
    ours: Cost
    reference_name: str
    reference: Cost
    goal: float

    def __str__(self) -> str:
        ratio = self.reference.cpu_seconds / self.ours.cpu_seconds
        verdict = "met" if ratio >= self.goal else "missed"
        cells = (self.work, self.ours, self.reference_name, self.reference, f"{ratio:.3g}")
        return "| " + " | ".join(map(str, cells)) + f" | {self.goal:.3g}, {verdict} |"


HEADER = "| Work | Ours | Reference | Its cost | Ratio | Goal |\n|---|---|---|---|---|---|"


def peer_python(name: str, requirements: Sequence[str]) -> Path:
    """The interpreter of a peer's environment, which is made on first use."""
    python = PEERS / name / "bin" / "python"
    installed = PEERS / name / "requirements.txt"
    if not installed.exists() or installed.read_text().split() != list(requirements):
        subprocess.run([sys.executable, "-m", "venv", PEERS / name], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *requirements], check=True)
        installed.write_text("\n".join(requirements))
    return python


def measure(command: Sequence[object], env: Mapping[str, str] | None = None) -> Cost:
    """Run a command. CPU time and memory count all its processes together."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        before, started, peak = os.times(), time.perf_counter(), 0
        process = psutil.Popen(
            list(map(str, command)), stdout=output, stderr=errors, env=os.environ | dict(env or {})
        )
        samples = 0
        while process.poll() is None:
            if samples % 25 == 10:
                peak = max(peak, resident_bytes(process))
            samples += 1
            time.sleep(0.004)
        wall, after = time.perf_counter() - started, os.times()
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise RuntimeError(f"{command} failed:\n{errors.read()}")
        cpu = sum(after[2:4]) - sum(before[2:4])
        return Cost(wall, cpu, peak / 2**20, output.read())


def command(lake: Path, *arguments: object) -> Cost:
    return measure([*FOOTBALL_DAG, *arguments], {"FOOTBALL_DAG_LAKE": str(lake)})


def resident_bytes(process: psutil.Process) -> int:
    try:
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    except psutil.Error:  # one of them has just ended
        return 0


def real_data() -> Path:
    if not (folder := os.environ.get("FOOTBALL_DAG_REAL_DATA")):
        sys.exit("Set FOOTBALL_DAG_REAL_DATA to a folder with wyscout/ and statsbomb/ in it.")
    return Path(folder)


def main(*benchmarks: Callable[[Path], Iterable[Comparison]]) -> None:
    data = real_data()
    print(HEADER)
    for benchmark in benchmarks:
        for comparison in benchmark(data):
            print(comparison, flush=True)
