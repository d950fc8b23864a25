# A Dagster instance whose runs go to Celery workers. Addresses hold passwords, so they are only
# named here, and read from the environment.

storage:
  postgres:
    postgres_url:
      env: FOOTBALL_DAG_POSTGRES

run_launcher:
  module: football_dag.orchestration.cluster.launcher
  class: WatchfulCeleryLauncher
  config:
    broker:
      env: FOOTBALL_DAG_REDIS
    backend:
      env: FOOTBALL_DAG_REDIS

concurrency:
  runs:
    # At least the number of workers. Runs beyond that wait in Redis.
    max_concurrent_runs: 16

run_queue:
  dequeue_interval_seconds: 1

run_monitoring:
  enabled: true
  poll_interval_seconds: 15
  # Waiting for a free worker counts as starting.
  start_timeout_seconds: 1800
  max_resume_run_attempts: 0

# A run whose worker was lost is tried again. One that failed on its data would only fail again.
run_retries:
  enabled: true
  max_retries: 3
  retry_on_asset_or_op_failure: false

# These would be files on a worker's disk, where the UI cannot read them.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

telemetry:
  enabled: false

nux:
  enabled: false
