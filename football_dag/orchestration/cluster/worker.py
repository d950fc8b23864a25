"""A Celery worker that executes Dagster's runs, one at a time."""

import multiprocessing.process
import os
import socket

from football_dag.errors import UserError
from football_dag.lake.lake import LAKE_VARIABLE, Lake
from football_dag.orchestration.cluster.instance import REDIS_VARIABLE, cluster_home

_MAIN_PROCESS = multiprocessing.current_process()


def work(lake: Lake) -> None:
    """Take runs until interrupted."""
    if not lake.exists():
        raise UserError(f"There is no lake at {lake.root}. Name the one that the UI serves.")
    os.environ.update({"DAGSTER_HOME": str(cluster_home()), LAKE_VARIABLE: str(lake.root)})
    # The extra is now known to be installed.
    from celery.signals import worker_process_init
    from dagster_celery.make_app import make_app
    from dagster_celery.tasks import create_execute_job_task

    redis = os.environ[REDIS_VARIABLE]
    app = make_app({"broker": redis, "backend": redis})
    create_execute_job_task(app)
    app.conf.update(
        # One run already uses every core.
        worker_concurrency=1,
        # A run that was reserved here would wait although another worker is free.
        worker_disable_prefetch=True,
        # A new process loads the definitions anew, and so knows the latest league-seasons.
        worker_max_tasks_per_child=1,
        worker_redirect_stdouts=False,
    )
    worker_process_init.connect(_allow_child_processes)
    name = f"worker-{os.getpid()}@{socket.gethostname()}"
    app.worker_main(["worker", "--hostname", name, "--loglevel", "info", "--without-mingle"])


def _allow_child_processes(**signal: object) -> None:
    """Celery's pool poses as a daemon to `multiprocessing`, which then starts no process."""
    vars(multiprocessing.process)["_current_process"] = _MAIN_PROCESS
