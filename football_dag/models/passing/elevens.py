"""The eleven that a team is likely to field."""

from collections.abc import Collection

import pandas as pd

# A start in the last match outweighs all earlier ones: the last eleven is a hard guess to beat.
MEMORY = 0.45


def likely_eleven(
    squad: pd.DataFrame,
    starts: pd.DataFrame,
    ruled_in: Collection[str] = (),
    ruled_out: Collection[str] = (),
) -> pd.DataFrame:
    """The rows of `squad` (player_id, position) who started last, in the last eleven's shape.

    `starts` has player_id, position and matches_ago, which is 0 for the last match.
    """
    form = (MEMORY**starts.matches_ago).groupby(starts.player_id).sum()
    shape = starts[starts.matches_ago == 0].position.value_counts()
    players = squad[~squad.player_id.isin(ruled_out)]
    players = players.assign(
        is_ruled_in=players.player_id.isin(ruled_in),
        form=players.player_id.map(form).fillna(0),
    ).sort_values(["is_ruled_in", "form"], ascending=False)
    places = players.position.map(shape).fillna(0)
    fits = players.groupby("position", dropna=False).cumcount() < places
    is_keeper = players.position == "GK"
    players = players.assign(keeps_goal=fits & is_keeper, fits=fits, is_outfield=~is_keeper)
    claims = ["is_ruled_in", "keeps_goal", "fits", "is_outfield", "form"]
    return players.sort_values(claims, ascending=False).head(11)[squad.columns]
