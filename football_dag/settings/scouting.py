from pydantic import Field

from football_dag.settings.section import Section


class ScoutingSettings(Section):
    """Comparing players of different clubs and leagues."""

    league_strengths: dict[str, float] = Field(
        {},
        description="Goals a match by which each league's average club is better than a common "
        "yardstick, such as {england = 0.3, france = -0.1}. A league left out is 0.",
    )
    reach: float = Field(
        0.25,
        description="--attainable keeps players of clubs up to this many goals a match better.",
    )
