"""Clips as Sportscode's XML."""

import io
import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import pandas as pd
from kloppy import domain, sportscode

from football_dag.reports.clips.offsets import PERIODS

# XML has no way to write these.
_UNWRITABLE = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def as_xml(clips: pd.DataFrame) -> bytes:
    """A row of the timeline for each team and kind of moment."""
    # The times are the video's already, so to kloppy it is all one period.
    video = domain.Period(1, timedelta(0), timedelta(seconds=clips["end"].max()))
    codes = [
        domain.Code(
            period=video,
            code_id=str(number),
            code=_writable(f"{clip['team_name']} - {_in_words(clip['kind'])}"),
            timestamp=timedelta(seconds=clip["start"]),
            end_timestamp=timedelta(seconds=clip["end"]),
            labels=_labels(clip),
            ball_state=None,
            ball_owning_team=None,
            statistics=[],
        )
        for number, clip in enumerate(clips.to_dict("records"), 1)
    ]
    metadata = domain.Metadata(
        teams=[],
        periods=[video],
        pitch_dimensions=None,
        orientation=domain.Orientation.NOT_SET,
        flags=domain.DatasetFlag(0),
        provider=domain.Provider.OTHER,
        coordinate_system=None,
    )
    written = io.BytesIO()
    sportscode.save(domain.CodeDataset(metadata=metadata, records=codes), written)
    return written.getvalue()


def _labels(clip: dict) -> dict[str, str]:
    forms: dict[str, tuple[str, Callable[[Any], str]]] = {
        "Kind": ("kind", _in_words),
        "Team": ("team_name", str),
        "Player": ("player_name", str),
        "Period": ("period_id", lambda period: PERIODS[period].capitalize()),
        "Clock": ("clock", str),
        "Outcome": ("outcome", _in_words),
        "Situation": ("situation", _in_words),
        "Body part": ("body_part", _in_words),
        "Third": ("third", _in_words),
        "Receiver": ("receiver_name", str),
        "Set up by": ("assister_name", str),
        "xG": ("xg", "{:.2f}".format),
        "xT": ("xt", "{:z.2f}".format),
    }
    return {
        group: _writable(form(clip[column]))
        for group, (column, form) in forms.items()
        if pd.notna(clip[column])
    }


def _in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _writable(text: str) -> str:
    return _UNWRITABLE.sub(" ", text)
