from pydantic import Field

from football_dag.settings.section import Section


class PassingSettings(Section):
    """Passing forecasts."""

    scored_rounds: int = Field(
        10, ge=1, description="Score a league's forecasts on about this many of its last rounds."
    )
    recent_matches: int = Field(
        5, ge=1, description="A likely eleven is drawn from the starters of this many last matches."
    )
