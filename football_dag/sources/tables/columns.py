"""The five plain tables: their columns, and the values that each column accepts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from football_dag.pitch import LENGTH, WIDTH

LONGEST_MATCH_MINUTES = 180


@dataclass(frozen=True)
class Column:
    """One column. A `required` one must be there and filled; a `present` one may have blanks."""

    kind: Literal["id", "text", "keyword", "integer", "decimal", "date"]
    need: Literal["required", "present", "optional"] = "required"
    lowest: float = 0
    highest: float = float("inf")
    range_hint: str = ""
    keywords: Mapping[str, str] = field(default_factory=dict)
    is_day_first: bool = False  # where the provider says so, and 01/02/2024 is not in doubt


def _keywords(*plain: str, **with_synonyms: str) -> dict[str, str]:
    """Map each accepted spelling to the keyword that it stands for."""
    spellings = {keyword: keyword for keyword in (*plain, *with_synonyms)}
    for keyword, synonyms in with_synonyms.items():
        spellings |= dict.fromkeys(synonyms.split(), keyword)
    return spellings


def _coordinate(highest: float, need: Literal["required", "present"] = "required") -> Column:
    hint = f"off the pitch, which is {LENGTH:g} by {WIDTH:g} metres"
    return Column("decimal", need, highest=highest, range_hint=hint)


_ID = Column("id")
_NAME = Column("text")
_NOTE = Column("text", "optional")
_MINUTE = Column("decimal", highest=LONGEST_MATCH_MINUTES)
_GOALS = Column("integer", "present", highest=99)
_RANK = Column("integer", "optional", highest=100_000)

_ACTION_TYPES = _keywords(
    *("pass", "cross", "throw_in", "freekick_crossed", "freekick_short", "corner_crossed"),
    *("corner_short", "take_on", "foul", "tackle", "interception", "shot", "shot_penalty"),
    *("shot_freekick", "keeper_save", "keeper_claim", "keeper_punch", "keeper_pick_up"),
    *("clearance", "bad_touch", "non_action", "goalkick"),
    dribble="carry",
)
_RESULTS = _keywords("fail", "success", "offside", "owngoal", "yellow_card", "red_card")
_BODY_PARTS = _keywords(
    foot="left_foot right_foot foot_left foot_right", head="header", other="other_body_part"
)
_ACTION_BODY_PARTS = _keywords(
    "foot", "other", "head/other", head="header", foot_left="left_foot", foot_right="right_foot"
)
_SITUATIONS = _keywords(
    "open_play", "set_piece", "penalty", corner="from_corner", free_kick="direct_free_kick"
)
_POSITIONS = _keywords(
    GK="g goalkeeper keeper", DF="d def defender", MF="m mid midfielder", FW="f fwd forward striker"
)

TABLES: dict[str, dict[str, Column]] = {
    "matches": {
        "league": _NAME,
        "season": _ID,
        "match_id": _ID,
        "kickoff": Column("date"),
        "home_team_id": _ID,
        "home_team": _NAME,
        "away_team_id": _ID,
        "away_team": _NAME,
        "home_goals": _GOALS,
        "away_goals": _GOALS,
        "gender": Column(
            "keyword", "optional", keywords=_keywords(men="m male mens", women="f w female womens")
        ),
        "kind": Column("keyword", "optional", keywords=_keywords("club", national="international")),
        "stage": _NOTE,
        "home_manager": _NOTE,
        "away_manager": _NOTE,
        "home_rank": _RANK,
        "away_rank": _RANK,
    },
    "appearances": {
        "match_id": _ID,
        "team_id": _ID,
        "player_id": _ID,
        "player": _NAME,
        "minute_on": _MINUTE,
        "minute_off": _MINUTE,
        "position": Column("keyword", "optional", keywords=_POSITIONS),
        "passes_attempted": Column("integer", "optional", highest=999),
    },
    "shots": {
        "match_id": _ID,
        "team_id": _ID,
        "player_id": Column("id", "present"),
        "minute": _MINUTE,
        "x": _coordinate(LENGTH),
        "y": _coordinate(WIDTH),
        "body_part": Column("keyword", keywords=_BODY_PARTS),
        "situation": Column("keyword", keywords=_SITUATIONS),
        "outcome": Column("keyword", keywords=_keywords("goal", "no_goal", "own_goal")),
        "period": Column("integer", "optional", lowest=1, highest=5),
        "last_action": _NOTE,
        "provider_xg": Column("decimal", "optional", highest=1),
        "assist_player_id": Column("id", "optional"),
        "on_target": Column(
            "keyword", "optional", keywords=_keywords(yes="y true 1 1.0", no="n false 0 0.0")
        ),
    },
    "passes": {
        "match_id": _ID,
        "team_id": _ID,
        "passer_id": _ID,
        "receiver_id": _ID,
        "passes": Column("integer", highest=999),
    },
    "actions": {
        "match_id": _ID,
        "action_id": Column("integer", highest=1e15),
        "period_id": Column("integer", lowest=1, highest=5),
        "time_seconds": Column("decimal", highest=LONGEST_MATCH_MINUTES * 60),
        "team_id": _ID,
        "player_id": Column("id", "present"),
        "type_name": Column("keyword", keywords=_ACTION_TYPES),
        "result_name": Column("keyword", keywords=_RESULTS),
        "bodypart_name": Column("keyword", keywords=_ACTION_BODY_PARTS),
        "start_x": _coordinate(LENGTH, "present"),
        "start_y": _coordinate(WIDTH, "present"),
        "end_x": _coordinate(LENGTH, "present"),
        "end_y": _coordinate(WIDTH, "present"),
        "receiver_id": Column("id", "optional"),
    },
}
