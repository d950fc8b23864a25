from pydantic import Field

from football_dag.settings.section import Section


class ChemistrySettings(Section):
    """Joint expected threat, its predictor and the best eleven."""

    interval: float = Field(
        0.9, ge=0.5, le=0.99, description="The share of outcomes that a prediction interval covers."
    )
    interval_minutes: float = Field(
        900, ge=90, description="An interval is for JxT per 90 over this many minutes together."
    )
