"""The Dagster instance that the UI's machine and the workers share."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import dagster as dg

from football_dag.errors import UserError

REDIS_VARIABLE = "FOOTBALL_DAG_REDIS"
_POSTGRES_VARIABLE = "FOOTBALL_DAG_POSTGRES"
_VARIABLES = ("DAGSTER_HOME", _POSTGRES_VARIABLE, REDIS_VARIABLE)
_CONNECT_SECONDS = 10


def cluster_home() -> Path:
    """This machine's `DAGSTER_HOME`, seeded with the configuration and checked to work."""
    if not all(map(find_spec, ("dagster_celery", "dagster_postgres", "redis"))):
        raise UserError("A cluster needs football-dag's `distributed` extra.")
    if missing := [name for name in _VARIABLES if not os.environ.get(name)]:
        raise UserError(f"A cluster needs these environment variables: {', '.join(missing)}.")
    home = Path(os.environ["DAGSTER_HOME"]).expanduser().absolute()
    home.mkdir(parents=True, exist_ok=True)
    if not (home / "dagster.yaml").exists():
        shutil.copyfile(Path(__file__).with_name("dagster.yaml"), home / "dagster.yaml")
    # Dagster installs and needs psycopg2, which is no longer SQLAlchemy's default.
    login = os.environ[_POSTGRES_VARIABLE].partition("://")[2]
    os.environ[_POSTGRES_VARIABLE] = f"postgresql+psycopg2://{login}"
    _check_servers()
    with dg.DagsterInstance.from_config(str(home)) as instance:
        if not hasattr(instance.run_launcher, "celery"):
            raise UserError(
                f"{home / 'dagster.yaml'} does not launch runs on Celery. "
                "Point DAGSTER_HOME at a new folder."
            )
    return home


def _check_servers() -> None:
    import redis
    import sqlalchemy

    with _naming_only(REDIS_VARIABLE, "redis://:PASSWORD@HOST:6379/0") as url:
        redis.from_url(url, socket_timeout=_CONNECT_SECONDS).ping()
    with _naming_only(_POSTGRES_VARIABLE, "postgresql://USER:PASSWORD@HOST:5432/DATABASE") as url:
        options = {"connect_timeout": _CONNECT_SECONDS}
        engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool, connect_args=options)
        engine.connect().close()


@contextmanager
def _naming_only(variable: str, form: str) -> Iterator[str]:
    """A client's own message about a malformed address may quote a part of the password."""
    try:
        yield os.environ[variable]
    except Exception as error:
        raise UserError(
            f"The server in {variable} is not reached, or refuses the login "
            f"({type(error).__name__}). The form is {form}, with the password percent-encoded."
        ) from None
