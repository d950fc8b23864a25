"""The few figures by which each role is judged, and ordering a list by any figure."""

import pandas as pd

from football_dag.errors import UserError, did_you_mean

FULL_BACK = ["tackles_p90", "progressive_passes_p90", "xa_p90"]
WINGER = ["npxg_p90", "xa_p90", "take_ons_won_p90"]
BY_ROLE = {
    "goalkeeper": ["xpar_stopping", "saves_p90", "completed_passes_p90"],
    "centre_back": ["aerial_duels_won_p90", "interceptions_p90", "progressive_passes_p90"],
    "left_back": FULL_BACK,
    "right_back": FULL_BACK,
    "defensive_midfield": ["tackles_p90", "interceptions_p90", "progressive_passes_p90"],
    "central_midfield": ["recoveries_p90", "progressive_passes_p90", "xa_p90"],
    "attacking_midfield": ["npxg_p90", "xa_p90", "progressive_passes_p90"],
    "left_wing": WINGER,
    "right_wing": WINGER,
    "striker": ["non_penalty_goals_p90", "npxg_p90", "xa_p90"],
}
FACTS = ["player_name", "team_name", "league", "position", "role", "age", "foot", "minutes"]
LOWEST_FIRST = {"age"}


def figures_for(rows: pd.DataFrame) -> list[str]:
    """Those of every role among `rows`."""
    roles = set(rows["role"])
    listed = (name for role, own in BY_ROLE.items() if role in roles for name in own)
    return list(dict.fromkeys(listed))


def ranked(rows: pd.DataFrame, columns: list[str], sort: str, about: list[str]) -> pd.DataFrame:
    """The `columns` and the one to `sort` by, the best first. `attrs["about"]` explains them."""
    sort = sort.lower().replace("-", "_")
    numeric = [name for name in rows.select_dtypes("number") if rows[name].notna().any()]
    if sort not in numeric:
        hint = did_you_mean(sort, numeric) or " Try a column of the list, or of player_stats."
        raise UserError(f'There is no figure "{sort}" to sort by.{hint}')
    rows = rows.sort_values(sort, ascending=sort in LOWEST_FIRST, kind="stable", ignore_index=True)
    rows = rows.reindex(columns=list(dict.fromkeys([*columns, sort])))
    rows.attrs = {"about": "\n".join(about), "sort": sort}
    return rows
