from pydantic import Field

from football_dag.settings.section import Section


class LeviathanSettings(Section):
    """Leviathan player ratings."""

    strength: float = Field(
        default=0,
        ge=0,
        description="The penalty on a regular outfield player, in matches. "
        "0 chooses it by generalised cross-validation.",
    )
    history: float = Field(
        default=0.9,
        ge=0,
        le=1,
        description="The share of that penalty that pulls towards the last rating, not to zero.",
    )
    minutes: float = Field(
        default=45, ge=0, description="A player with this many minutes is penalised twice over."
    )
    keeper: float = Field(
        default=7.5, gt=0, description="A keeper's normal penalty, against an outfield player's."
    )
    manager: float = Field(default=1, gt=0, description="A manager's penalty, against a player's.")
    club: float = Field(default=0.15, gt=0, description="A club's penalty, against a player's.")
    resamples: int = Field(
        default=200, ge=200, le=10_000, description="Bootstrap resamples behind each interval."
    )
    allow_for_shrinkage: bool = Field(
        default=True,
        description="Whether intervals are for the true effect. If false they are the plain "
        "bootstrap's, which show only how far the shrunk estimate would move.",
    )
    inseparable_overlap: float = Field(
        default=0.85,
        gt=0,
        le=1,
        description="Team-mates who share this much of their minutes are listed as inseparable.",
    )
