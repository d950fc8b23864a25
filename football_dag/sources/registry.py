"""The providers that `add` recognises."""

from importlib import import_module

from football_dag.errors import UserError
from football_dag.sources.delivery import AddOptions, Bundle, Delivery

# Each module has `EXPECTED` and `deliveries(bundle, options)`.
SOURCE_MODULES: list[str] = [
    "wyscout",
    "statsbomb",
    "tables",
    "results",
    "understat",
    "feeds",
]


def find_deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    sources = [import_module(f"football_dag.sources.{name}") for name in SOURCE_MODULES]
    found = [delivery for source in sources for delivery in source.deliveries(bundle, options)]
    if not found:
        layouts = "".join(f"\n  - {source.EXPECTED}" for source in sources)
        raise UserError(f"{bundle.origin} holds no data that is known. Expected one of:{layouts}")
    return found
