"""The eleven that a team is likely to field."""

from collections.abc import Collection

import pandas as pd

# A start counts this much less for every match since.
MEMORY = 0.7


def likely_eleven(
    squad: pd.DataFrame,
    recent_starts: pd.DataFrame,
    ruled_in: Collection[str] = (),
    ruled_out: Collection[str] = (),
    preferred: Collection[str] = (),
) -> pd.DataFrame:
    """The rows of `squad` (player_id, position) who started most, in the shape of the last eleven.

    `recent_starts` has player_id, position and matches_ago, which is 0 for the last match. The
    `preferred` come before others of their position.
    """
    form = (MEMORY**recent_starts.matches_ago).groupby(recent_starts.player_id).sum()
    shape = recent_starts[recent_starts.matches_ago == 0].position.value_counts()
    players = squad[~squad.player_id.isin(ruled_out)]
    players = players.assign(
        is_ruled_in=players.player_id.isin(ruled_in),
        is_preferred=players.player_id.isin(preferred),
        form=players.player_id.map(form).fillna(0),
    ).sort_values(["is_ruled_in", "is_preferred", "form"], ascending=False)
    places = players.position.map(shape).fillna(0)
    fits = players.groupby("position", dropna=False).cumcount() < places
    is_keeper = players.position == "GK"
    players = players.assign(keeps_goal=fits & is_keeper, fits=fits, is_outfield=~is_keeper)
    claims = ["is_ruled_in", "keeps_goal", "fits", "is_outfield", "form"]
    return players.sort_values(claims, ascending=False).head(11)[squad.columns]
