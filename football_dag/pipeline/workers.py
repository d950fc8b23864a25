"""The worker processes of a build."""

import os
import signal
import threading
import time
from concurrent.futures import Executor

_THREAD_VARIABLES = ("OMP", "OPENBLAS", "MKL", "NUMBA")


def count_cores(limit: int) -> int:
    from loky import cpu_count

    return limit or cpu_count()


def start_workers(count: int) -> Executor:
    """Processes that use one core each: the build's parallelism is across tasks."""
    from loky import ProcessPoolExecutor

    single_threaded = {f"{library}_NUM_THREADS": "1" for library in _THREAD_VARIABLES}
    return ProcessPoolExecutor(
        count, initializer=_follow_parent, initargs=(os.getpid(),), env=single_threaded
    )


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the build, and stop when it does, however it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
