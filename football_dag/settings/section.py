"""The base of every section of `settings.toml`."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    # A misspelt setting must not be ignored.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
