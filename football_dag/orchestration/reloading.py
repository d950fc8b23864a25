"""Partitions, code versions and the schedule are fixed when the definitions load."""

import os
import threading
from contextlib import suppress

import httpx

WEBSERVER_VARIABLE = "FOOTBALL_DAG_WEBSERVER"
_RELOAD_SECONDS = 180


def can_reload() -> bool:
    return bool(os.environ.get(WEBSERVER_VARIABLE))


def request_reload() -> str:
    """Ask Dagster's web server, as its Reload button does, and say what is happening."""
    if not can_reload():
        return (
            "The lake's league-seasons, settings or models have changed. Reload the definitions, "
            f"or set {WEBSERVER_VARIABLE} to this UI's address and it is done for you."
        )

    def ask() -> None:
        address = f"{os.environ[WEBSERVER_VARIABLE].rstrip('/')}/graphql"
        query = {"query": "mutation { reloadWorkspace { __typename } }"}
        with suppress(httpx.HTTPError):  # the next tick asks again
            httpx.post(address, json=query, timeout=_RELOAD_SECONDS, trust_env=False)

    # The reload replaces this process, so the tick must not wait for it.
    if not any(thread.name == __name__ for thread in threading.enumerate()):
        threading.Thread(target=ask, name=__name__, daemon=True).start()
    return "The lake has changed: reloading the definitions."
