from pydantic import Field

from football_dag.settings.section import Section


class GotSettings(Section):
    """Generation of threat."""

    min_minutes: float = Field(
        600,
        ge=90,
        description="Real minutes that a team, or a player in one slot, needs for a fit.",
    )
