from pydantic import Field

from football_dag.settings.section import Section


class ForecastSettings(Section):
    """Match forecasts, form and the projection of a season."""

    simulations: int = Field(
        10_000, ge=100, le=100_000, description="How often the rest of a season is played out."
    )
    listed_fixtures_only: tuple[str, ...] = Field(
        (),
        description="Slugs of leagues in which teams do not all meet twice, or whose season was "
        "cut short. Their projection adds no fixture to those that are listed.",
    )
    form_matches: int = Field(
        6, ge=1, le=100, description="How many appearances a player's rolling mean covers."
    )
