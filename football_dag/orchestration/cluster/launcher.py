"""Dagster's Celery launcher, made to notice a lost worker."""

import warnings

import dagster as dg
from dagster._core.launcher import CheckRunHealthResult, WorkerStatus
from dagster._core.storage.tags import WILL_RETRY_TAG
from dagster_celery.launcher import CeleryRunLauncher
from dagster_celery.tags import DAGSTER_CELERY_TASK_ID_TAG

_ANSWER_SECONDS = 10

# Dagster's launcher declares the same task at every launch.
warnings.filterwarnings("ignore", "Task name 'execute_job' is already registered")


class WatchfulCeleryLauncher(CeleryRunLauncher):
    """Celery lists a task as started until its worker says otherwise, which a dead one never does.

    So the worker itself is asked. Dagster's monitor fails the run and its retries do the rest.
    """

    def check_run_worker_health(self, run: dg.DagsterRun) -> CheckRunHealthResult:
        task = self.celery.AsyncResult(run.tags[DAGSTER_CELERY_TASK_ID_TAG])
        details = task.info
        worker = details.get("hostname") if isinstance(details, dict) else None
        if worker:
            asking = self.celery.control.inspect([worker], timeout=_ANSWER_SECONDS)
            has_task = task.id in (asking.query_task(task.id) or {}).get(worker, ())
            # It may have finished in the meantime.
            if not has_task and task.state == "STARTED":
                # Dagster sets this just after failing the run, and a backfill that looked in
                # between would end as failed and so call off the retry.
                self._instance.add_run_tags(run.run_id, {WILL_RETRY_TAG: "true"})
                return CheckRunHealthResult(WorkerStatus.FAILED, f"The worker {worker} is gone.")
        return super().check_run_worker_health(run)
