from pydantic import Field

from football_dag.settings.section import Section


class XgSettings(Section):
    """Expected goals."""

    memory: float = Field(
        default=0.8,
        ge=0,
        le=1,
        description="What a shot of the season before counts for, against one of this season.",
    )
    use_provider: bool = Field(
        default=False,
        description="Whether shot_xg, and all that is built on it, takes the provider's xG where "
        "a shot has one.",
    )
