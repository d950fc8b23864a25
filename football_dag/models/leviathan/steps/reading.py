"""What every Leviathan fit of a pool starts from."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial

import pandas as pd

from football_dag.models import leviathan
from football_dag.pipeline.inputs import Inputs


def read_segments(inputs: Inputs) -> pd.DataFrame:
    return inputs.sql("select * from segment_xg order by league, season, match_id, segment_id")


def fitter(inputs: Inputs) -> Callable[..., leviathan.Leviathan]:
    """`leviathan.fit` with the pool's keepers, penalties and seed."""
    settings = inputs.settings.leviathan.model_dump()
    penalties = {field.name: settings[field.name] for field in fields(leviathan.Penalties)}
    keepers = inputs.sql("select player_id from on_pitch_rates where position = 'GK'")
    return partial(
        leviathan.fit,
        keepers=set(keepers["player_id"]),
        penalties=leviathan.Penalties(**penalties),
        seed=inputs.seed,
    )
