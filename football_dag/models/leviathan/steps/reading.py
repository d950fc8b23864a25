"""What every Leviathan fit of a pool starts from."""

from dataclasses import fields

import pandas as pd

from football_dag.models import leviathan
from football_dag.pipeline.inputs import Inputs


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
        regression: leviathan.Regression,
        previous: pd.DataFrame | None = None,
        prior: leviathan.Prior | None = None,
    ) -> leviathan.Leviathan:
        prior = None if self.settings.plain else prior
        return regression.fit(self.keepers, previous, self.penalties, prior)
