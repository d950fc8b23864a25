"""What every Leviathan fit of a pool starts from."""

from dataclasses import fields

import pandas as pd

from football_dag.models import leviathan
from football_dag.models.leviathan.design import RATED_KINDS
from football_dag.pipeline.inputs import Inputs

# The baseline of team ratings has no players to share with, and a penalty that suits it.
TEAM_PENALTIES = leviathan.Penalties(strength=8, club=1)


class Pool:
    """A pool's segments and appearances, and fits to any of them with its settings and history."""

    def __init__(self, inputs: Inputs) -> None:
        self.segments = inputs.sql(
            "select * from segment_xg order by league, kickoff, match_id, segment_id"
        )
        self.appearances = inputs.sql(
            "select * from rated_appearances order by league, kickoff, match_id, team_id, player_id"
        )
        keepers = inputs.sql("select player_id from on_pitch_rates where position = 'GK'")
        self.keepers = set(keepers["player_id"])
        self.settings = settings = inputs.settings.leviathan
        self.penalties = leviathan.Penalties(
            **{field.name: getattr(settings, field.name) for field in fields(leviathan.Penalties)}
        )
        self._earlier = [inputs.carried(name) for name in ("player_records", "leviathan_weights")]

    def prior(self, segments: pd.DataFrame, *, is_chained: bool = True) -> leviathan.Prior:
        return leviathan.expect(segments, self.appearances, *self._earlier * is_chained)

    def fit(
        self,
        segments: pd.DataFrame,
        previous: pd.DataFrame | None = None,
        prior: leviathan.Prior | None = None,
        kinds: tuple[str, ...] = RATED_KINDS,
    ) -> leviathan.Leviathan:
        if "player" not in kinds:
            # A baseline need not hold the score equal, and forecasts better without it.
            level = segments.assign(home_score=0, away_score=0)
            return leviathan.fit(level, (), previous, TEAM_PENALTIES, kinds)
        prior = None if self.settings.plain else prior
        return leviathan.fit(segments, self.keepers, previous, self.penalties, kinds, prior)
