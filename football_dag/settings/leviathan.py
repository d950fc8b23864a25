from typing import Any

from pydantic import Field, model_validator

from football_dag.settings.section import Section


class LeviathanSettings(Section):
    """Leviathan player ratings."""

    plain: bool = Field(
        default=False,
        description="Whether to fit the paper's plain model, which shrinks players towards zero, "
        "not towards what their actions, selection and squad predict.",
    )
    strength: float = Field(
        default=0,
        ge=0,
        description="The penalty on a regular outfield player, in matches. "
        "0 takes it from how far team-mates are seen to differ.",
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
    club: float = Field(default=0.1, gt=0, description="A club's penalty, against a player's.")
    squad: float = Field(
        default=0.7, ge=0, le=1, description="The share of a club's level that is its players'."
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

    @model_validator(mode="before")
    @classmethod
    def _drop_resamples(cls, values: Any) -> Any:
        """Intervals are exact, but a stored lake may still say how many resamples to draw."""
        if isinstance(values, dict):
            return {name: value for name, value in values.items() if name != "resamples"}
        return values
