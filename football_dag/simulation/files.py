"""Play a world's fixtures into the folders and files of StatsBomb's open data."""

from pathlib import Path

from pydantic_core import to_json

from football_dag.simulation.match import Match
from football_dag.simulation.record import Json, named
from football_dag.simulation.world import Club, Fixture, Season, World


def write_world(world: World, folder: Path, rounds: int | None) -> None:
    for season in world.seasons:
        is_over = rounds is None or season.start_year < world.seasons[-1].start_year
        listing = []
        for fixture in season.fixtures:
            listing.append(_listing(season, fixture))
            if is_over or fixture.round <= (rounds or 0):
                listing[-1] |= _play(world, fixture, folder)
        _write(folder / f"matches/{season.league_id}/{season.start_year}.json", listing)
    competitions = [
        _competition(season)
        | _season(season)
        | {"competition_gender": "male", "competition_international": False}
        for season in world.seasons
    ]
    _write(folder / "competitions.json", competitions)


def _play(world: World, fixture: Fixture, folder: Path) -> Json:
    match = Match(fixture, world)
    _write(folder / f"events/{fixture.id}.json", match.play())
    _write(folder / f"lineups/{fixture.id}.json", [_squad(fixture.home), _squad(fixture.away)])
    return {
        "home_score": match.home.goals,
        "away_score": match.away.goals,
        "match_status": "available",
    }


def _listing(season: Season, fixture: Fixture) -> Json:
    return {
        "match_id": fixture.id,
        "match_date": fixture.day,
        "kick_off": "15:00:00.000",
        "competition": _competition(season),
        "season": _season(season),
        "home_team": _team("home", fixture.home),
        "away_team": _team("away", fixture.away),
        "home_score": None,
        "away_score": None,
        "match_status": "scheduled",
        "match_week": fixture.round,
        "competition_stage": named("Regular Season"),
    }


def _competition(season: Season) -> Json:
    return {
        "competition_id": season.league_id,
        "country_name": "Simulated",
        "competition_name": season.league_name,
    }


def _season(season: Season) -> Json:
    year = season.start_year
    return {"season_id": year, "season_name": f"{year}/{year + 1}"}


def _team(venue: str, club: Club) -> Json:
    return {
        f"{venue}_team_id": club.id,
        f"{venue}_team_name": club.name,
        f"{venue}_team_gender": "male",
        "managers": [{"id": club.manager.id, "name": club.manager.name}],
    }


def _squad(club: Club) -> Json:
    lineup = [
        {"player_id": player.id, "player_name": player.name, "jersey_number": number}
        for number, player in enumerate(club.squad, 1)
    ]
    return {"team_id": club.id, "team_name": club.name, "lineup": lineup}


def _write(path: Path, content: list[Json]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(to_json(content))
