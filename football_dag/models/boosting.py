"""XGBoost, whose library does not load on a Mac until OpenMP is installed."""

from football_dag.errors import UserError

try:
    import xgboost
except (ValueError, OSError) as error:  # its own error is a ValueError
    raise UserError(
        "XGBoost cannot start without OpenMP. On a Mac, run `brew install libomp`, and build "
        "again. Tables that do not need XGBoost are built without it."
    ) from error

__all__ = ["xgboost"]
