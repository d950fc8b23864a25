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
    prior_minutes: float = Field(
        3600,
        gt=0,
        description="Shared minutes at which a pair's observed and predicted JxT count alike.",
    )
    regular_share: float = Field(
        0.2,
        ge=0,
        le=1,
        description="A player below this share of the team's minutes is picked only when needed.",
    )
