"""The providers that `add` recognises."""

from importlib import import_module

from football_dag.errors import UserError
from football_dag.sources.delivery import AddOptions, Bundle, Delivery
from football_dag.sources.openings import with_documents_unpacked

# Each module has `EXPECTED` and `deliveries(bundle, options)`.
SOURCE_MODULES: list[str] = [
    "wyscout",
    "wyscout.api",
    "statsbomb",
    "tables",
    "results",
    "understat",
    "feeds",
]
MOST_PROBLEMS_SHOWN = 10


def find_deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    sources = [import_module(f"football_dag.sources.{name}") for name in SOURCE_MODULES]
    found: list[Delivery] = []
    bundle = with_documents_unpacked(bundle)
    for source in sources:
        try:
            found += source.deliveries(bundle, options)
        except UserError as error:
            bundle.leave_out(error)
    if not found and bundle.problems:
        raise UserError("\n".join(bundle.problems[:MOST_PROBLEMS_SHOWN]))
    if not found:
        layouts = "".join(f"\n  - {source.EXPECTED}" for source in sources)
        raise UserError(f"{bundle.origin} holds no data that is known. Expected one of:{layouts}")
    return found
