from pydantic import Field

from football_dag.settings.section import Section


class XparSettings(Section):
    """Expected points above replacement."""

    replacement_teams: int = Field(
        default=3,
        ge=1,
        description="Replacement level is that of this many of each league's weakest teams.",
    )
