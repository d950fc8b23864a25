"""The worker processes of a build."""

import atexit
import gc
import os
import signal
import sys
import threading
import time
import warnings
from concurrent.futures import Executor
from contextlib import suppress

from football_dag.lake.declarations import PROJECT_VARIABLE, project, project_state
from football_dag.pipeline.versions import hash_of

_THREAD_VARIABLES = ("OMP", "OPENBLAS", "MKL", "NUMBA")
_IDLE_SECONDS = 60
_LARGEST_WORKER_BYTES = 2 * 10**9
_OBJECTS_BETWEEN_COLLECTIONS = 250_000
# Memory that a task frees is kept for the next. Fetching it anew took a sixth of a build's time.
_ALLOCATORS = {
    "DUCKDB_JE_MALLOC_CONF": "dirty_decay_ms:5000,narenas:1,lg_extent_max_active_fit:64",
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**27),
    # Planning a query makes and frees a great many small objects.
    "GLIBC_TUNABLES": "glibc.malloc.tcache_count=4096:glibc.malloc.mxfast=0",
}


def count_cores(limit: int) -> int:
    from loky import cpu_count

    return limit or cpu_count()


def start_workers(count: int) -> Executor:
    """Processes that use one core each: the build's parallelism is across tasks.

    They wait a while for the next build of this process, which is spared their imports.
    """
    from loky import get_reusable_executor

    # loky replaces a worker that has idled or grown large, which is no news to the user.
    warnings.filterwarnings("ignore", "A worker (stopped|was restarted) while", UserWarning)
    environment = {f"{library}_NUM_THREADS": "1" for library in _THREAD_VARIABLES}
    environment |= _ALLOCATORS
    environment["LOKY_MAX_MEMORY_LEAK_SIZE"] = str(_LARGEST_WORKER_BYTES)
    # Listed so that new credentials get new workers.
    environment |= {name: value for name, value in os.environ.items() if name.startswith("AWS_")}
    # So does a project, whose modules an old worker would not import again.
    environment[PROJECT_VARIABLE] = str(project() or "")
    environment["FOOTBALL_DAG_PROJECT_STATE"] = hash_of(project_state())
    return get_reusable_executor(
        count,
        timeout=_IDLE_SECONDS,
        initializer=_set_up,
        initargs=(os.getpid(),),
        env=environment,
    )


def _set_up(parent: int) -> None:
    # The libraries' objects live for ever, and by default are searched for garbage over and over.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if not project():
        # XGBoost would import it for estimators that no model uses, which takes half a second.
        sys.modules["sklearn"] = None  # type: ignore[assignment]
    _follow_parent(parent)


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the build, and stop when it does, however it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if os.name == "nt":  # where an orphan keeps its parent's number
            import psutil

            with suppress(psutil.NoSuchProcess):
                psutil.Process(parent).wait()
        else:
            while os.getppid() == parent:
                time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
