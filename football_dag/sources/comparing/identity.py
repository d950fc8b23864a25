"""Which fixtures are one and the same, and which cannot be true of a league-season."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from football_dag.lake.partitions import slugify
from football_dag.sources.delivery import Fixture, LeagueSeason

_TIME_ZONES = timedelta(hours=14)
_SUMMER_BREAK = timedelta(days=28)


def pairings(fixture: Fixture) -> list[frozenset[str]]:
    """Its two sides by id and, as an export may number them afresh, by name."""
    return _pairings(fixture.sides)


@lru_cache(maxsize=2**14)
def _pairings(sides: tuple[tuple[str, str | None], ...]) -> list[frozenset[str]]:
    names = frozenset(f"name {name.casefold()}" for _, name in sides if name)
    ids = frozenset(team_id for team_id, _ in sides)
    return [ids, names] if len(names) == 2 else [ids]


def gap(first: Fixture, second: Fixture) -> timedelta | None:
    """How much later the second kicks off."""
    return second.kickoff - first.kickoff if first.kickoff and second.kickoff else None


def is_same_day(first: Fixture, second: Fixture) -> bool:
    if not (first.kickoff and second.kickoff):
        return False
    is_near = abs(first.kickoff - second.kickoff) <= _TIME_ZONES
    return is_near or first.kickoff.date() == second.kickoff.date()


def have_same_host(first: Fixture, second: Fixture) -> bool:
    is_named_alike = first.home_team_name and first.home_team_name == second.home_team_name
    return first.home_team_id == second.home_team_id or bool(is_named_alike)


def is_other_fixture(held: Fixture, arriving: Fixture) -> bool:
    """Whether one id names two fixtures, and not one that was moved or corrected."""
    if held.status == "unknown":
        return False
    if not set(pairings(held)) & set(pairings(arriving)):
        # A cup's draw fills in the sides of a date that was fixed before.
        return held.has_begun or not is_same_day(held, arriving)
    apart = gap(held, arriving)
    if apart is None or abs(apart) <= timedelta(days=2):
        return False
    if not have_same_host(held, arriving):
        return True
    return held.status == arriving.status == "played" and _score(held) != _score(arriving)


def are_twins(first: Fixture, second: Fixture, *, are_listed_together: bool) -> bool:
    """Whether two ids, with the same two sides, name one fixture."""
    if is_same_day(first, second):
        is_double_header = first.kickoff != second.kickoff and _score(first) != _score(second)
        return not (are_listed_together and is_double_header)
    apart = gap(first, second)
    is_near = apart is not None and abs(apart) <= timedelta(hours=36)
    is_alike = have_same_host(first, second) and _score(first) == _score(second)
    return is_near and is_alike and not are_listed_together


def engagements(fixture: Fixture) -> list[tuple[str, str, datetime]]:
    """Each side, with its end of the fixture and the kick-off."""
    ends = ("home", fixture.home_team_id), ("away", fixture.away_team_id)
    return [(*end, fixture.kickoff) for end in ends] if fixture.kickoff else []


def is_respelt(first: Fixture, second: Fixture) -> bool:
    """Whether two fixtures are one, with one of its clubs under another name and id."""
    if len(set(engagements(first)) & set(engagements(second))) != 1:
        return False
    is_one_unplayed = first.has_begun != second.has_begun
    is_one_result = first.has_begun and first.fact("score") == second.fact("score")
    return is_one_unplayed or is_one_result


def was_put_off(earlier: Fixture, later: Fixture) -> bool:
    """Whether a fixture with no result looks to have been played later, under a new id."""
    is_later = (gap(earlier, later) or timedelta(0)) > timedelta(0)
    return is_later and later.has_begun and not earlier.has_begun and have_same_host(earlier, later)


def is_same_elsewhere(first: Fixture, second: Fixture, *, is_same_league: bool) -> bool:
    """Two clubs' senior and youth sides may meet on one day, but not at one time or id."""
    is_marked_alike = first.kickoff == second.kickoff or first.match_id == second.match_id
    is_one = is_marked_alike and _score(first) == _score(second)
    return is_same_day(first, second) and (is_same_league or is_one)


def club_under_two_ids(fixtures: Iterable[Fixture], among: Iterable[Fixture]) -> str | None:
    """Says so if a club of the played matches `among` has another id in `fixtures`."""
    ids: dict[str, dict[str, str]] = defaultdict(dict)
    for fixture in fixtures:
        for team_id, name in fixture.sides if fixture.has_begun else ():
            ids[slugify(name or "")].setdefault(team_id, fixture.match_id)
    for fixture in among:
        for team_id, name in fixture.sides if fixture.has_begun else ():
            others = [each for each in ids[slugify(name or "")].items() if each[0] != team_id]
            if others and slugify(name or ""):
                return (
                    f"{name} has the id {team_id} in match {fixture.match_id}, and "
                    f"{others[0][0]} in match {others[0][1]}"
                )
    return None


def season_span(
    league_season: LeagueSeason, kickoffs: Iterable[datetime]
) -> tuple[datetime, datetime]:
    """When the season's matches can be. One that runs on past July without a break may."""
    year = league_season.start_year
    if league_season.kind == "national":  # qualifiers come years before; finals get put off
        return datetime(year - 4, 1, 1), datetime(year + 3, 1, 1)
    if "-" not in league_season.season:  # a calendar year, or the year in which it starts or ends
        return datetime(year - 1, 6, 1), datetime(year + 1, 8, 1)
    if year == 2019:  # the pandemic's
        return datetime(2019, 6, 1), datetime(2021, 1, 1)
    end = datetime(year + 1, 8, 1)
    for earlier, later in pairwise(sorted(kickoffs)):
        if earlier < end <= later < min(earlier + _SUMMER_BREAK, datetime(year + 1, 11, 1)):
            end = later + timedelta(days=1)
    return datetime(year, 6, 1), end


def _score(fixture: Fixture) -> list[int]:
    """Whichever side is listed at home."""
    return sorted(each for each in (fixture.home_goals, fixture.away_goals) if each is not None)
