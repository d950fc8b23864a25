"""A match's moments, as clips on the timeline of its video."""

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import pandas as pd

from football_dag.decisions.matches import Match, find_match
from football_dag.decisions.names import pick_player
from football_dag.errors import UserError
from football_dag.lake import storage
from football_dag.lake.lake import Lake, LakeLike, as_lake
from football_dag.reports.clips.kinds import SECONDS, kinds_meant
from football_dag.reports.clips.offsets import Offsets, clock, kickoffs

# The xT that a move must add to be a `threat`. A match has ten to fifteen.
LEAST_THREAT = 0.04
LONGEST_MARGIN = 600
_CLOCK_STARTS = {1: 0, 2: 45 * 60, 3: 90 * 60, 4: 105 * 60}
_LENGTHS = "select period_id, 60 * (end_minute - start_minute) from periods where match_id = ?"
_INVOLVED = """
    select distinct player_id, players.player_name, full_name, team_name
    from (
        select match_id, team_id, player_id from stints
        union all
        select match_id, team_id, player_id from cards
    )
    inner join players using (player_id)
    inner join teams using (team_id)
    where match_id = ?
    order by player_id
"""


def find_clips(
    lake: LakeLike,
    match: str,
    *,
    team: str | None = None,
    players: Sequence[str] = (),
    kinds: Sequence[str] = (),
    period: int | None = None,
    offsets: Offsets = (),
    before: float | None = None,
    after: float | None = None,
    on: date | None = None,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
) -> pd.DataFrame:
    """A row per clip, with its `start` and `end` in seconds of the video.

    Without `kinds`, it is the highlights or, of `players`, all that they did. `attrs` has the
    `match` in words, and the `kickoffs` that were used.
    """
    lake, players = as_lake(lake), _listed(players)
    wanted = kinds_meant(_listed(kinds) or ["all" if players else "highlight"])
    if not all(0 <= each <= LONGEST_MARGIN for each in (before or 0, after or 0)):
        raise UserError(f"A clip runs 0 to {LONGEST_MARGIN} seconds before and after its moment.")
    found = find_match(lake, match, on, league, season, source)
    lengths = dict(sorted(lake.rows(_LENGTHS, [found.match_id], within=[found.within])[1]))
    if period is not None:
        if period not in lengths:
            raise UserError(f"{found.title} has periods 1 to {max(lengths)}, and no {period}.")
        lengths = {period: lengths[period]}
    moments = _moments(lake, found, team, players)
    moments = moments[moments["kind"].isin(wanted) & moments["period_id"].isin(lengths)]
    starts = kickoffs(offsets, lengths, set(moments["period_id"]))
    clips = _on_video(moments, starts, before, after)
    if clips.empty:
        raise UserError(f"No moment of {found.title} passes these filters.")
    clips.attrs = {"match": found.title, "kickoffs": starts}
    return clips


def write_clips(clips: pd.DataFrame, out: str | os.PathLike[str]) -> None:
    """Write rows of `find_clips` as Sportscode XML."""
    from football_dag.reports.clips.sportscode import as_xml

    if clips.empty:
        raise UserError("There are no clips to write.")
    target = Path(out).expanduser()
    if target.suffix.lower() != ".xml" or target.is_dir():
        raise UserError(f"Clips go in a file whose name ends in .xml, which {out} is not.")
    with storage.written_aside(target) as draft:
        draft.write_bytes(as_xml(clips))


def _moments(lake: Lake, match: Match, team: str | None, players: Sequence[str]) -> pd.DataFrame:
    query = Path(__file__).with_name("moments.sql").read_text(encoding="utf-8")
    moments = lake.sql(query, [match.match_id, LEAST_THREAT], within=[match.within])
    if team is not None:
        moments = moments[moments["team_id"] == match.sides.only(team).team_id]
    if players:
        involved = lake.sql(_INVOLVED, [match.match_id], within=[match.within])
        ids = [pick_player(involved, each, "player in this match").player_id for each in players]
        moments = moments[moments["player_id"].isin(ids)]
    return moments


def _on_video(
    moments: pd.DataFrame, starts: dict[int, float], before: float | None, after: float | None
) -> pd.DataFrame:
    def margin(given: float | None, side: int) -> pd.Series | float:
        usual = {kind: seconds[side] for kind, seconds in SECONDS.items()}
        return moments["kind"].map(usual).astype(float) if given is None else given

    kickoff = moments["period_id"].map(starts).astype(float)
    at = kickoff + moments["time_seconds"]
    # Before a kick-off is the break, or in a video without one, the end of the last period.
    start = (at - margin(before, 0)).clip(lower=kickoff).clip(lower=0).round(2)
    clips = moments.assign(
        start=start,
        end=(at + margin(after, 1)).clip(lower=start + 1).round(2),
        clock=(moments["period_id"].map(_CLOCK_STARTS) + moments["time_seconds"]).map(clock),
    )
    return clips[at >= 0].sort_values("start", kind="stable", ignore_index=True)


def _listed(typed: Sequence[str]) -> list[str]:
    return [typed] if isinstance(typed, str) else list(typed)
