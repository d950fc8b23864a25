telemetry:
  enabled: false

nux:
  enabled: false

# One build already uses every core.
concurrency:
  runs:
    max_concurrent_runs: 1

run_queue:
  dequeue_interval_seconds: 1
