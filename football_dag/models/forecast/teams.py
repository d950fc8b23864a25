"""The teams of a list of fixtures."""

import pandas as pd

SIDES = ["home_team_id", "away_team_id"]


def teams_of(fixtures: pd.DataFrame) -> pd.Index:
    """In order of name, so that ids have no say in a result."""
    names = fixtures.reindex(columns=["home_team_name", "away_team_name"]).to_numpy(str).ravel()
    return pd.Index(fixtures[SIDES].to_numpy().ravel()[names.argsort(kind="stable")]).unique()
