from pydantic import Field

from football_dag.settings.section import Section


class PassingSettings(Section):
    """Passing forecasts."""

    scored_rounds: int = Field(
        10, ge=1, description="Score a league's forecasts on about this many of its last rounds."
    )
