"""What StatsBomb's lists say of each match, for comparing deliveries."""

from pathlib import Path
from typing import Any

from football_dag.sources import layout
from football_dag.sources.delivery import Content, DeliveredFile, Fixture
from football_dag.sources.measuring import Contents, digest_of_value

_NOT_PLAYED = {
    "postponed": "postponed",
    "abandoned": "abandoned",
    "cancelled": "cancelled",
    "deleted": "withdrawn",
}
# These change when the provider reprocesses a match, whether or not the football does.
_BOOKKEEPING = ("last_updated", "last_updated_360", "match_status_360")


def listing_file(name: str, path: Path) -> DeliveredFile:
    return DeliveredFile("matches", name, path, _listing_contents)


def fixtures(listed: list[dict[str, Any]]) -> list[Fixture]:
    return [_fixture(match) for match in listed]


def _fixture(match: dict[str, Any]) -> Fixture:
    goals = match.get("home_score"), match.get("away_score")
    status = "not yet played" if None in goals else "played"
    status = _NOT_PLAYED.get(match.get("match_status", ""), status)
    day = match.get("match_date")
    return Fixture(
        str(match["match_id"]),
        layout.moment(f"{day} {match.get('kick_off')}") or layout.moment(day),
        status,
        str(match["home_team"]["home_team_id"]),
        match["home_team"].get("home_team_name"),
        str(match["away_team"]["away_team_id"]),
        match["away_team"].get("away_team_name"),
        int(match["home_score"]) if status == "played" else None,
        int(match["away_score"]) if status == "played" else None,
    )


def _listing_contents(path: Path) -> Contents:
    return {
        (str(match["match_id"]), "listing"): Content(
            digest_of_value(match | dict.fromkeys(_BOOKKEEPING))
        )
        for match in layout.load(path)
    }
