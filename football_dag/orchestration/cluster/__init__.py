"""Runs on several machines: Dagster's Celery launcher, with Redis and Postgres."""
