"""Two sources of one invented league, whose true links are known."""

import shutil
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import football_dag
from football_dag.decisions.names import find_in_squad, find_player, find_team, find_teams
from football_dag.errors import UserError
from football_dag.models.identity.overrules import read_overrules
from football_dag.models.identity.people import link_players

LINKS = ["player_links", "team_links"]
CLUBS = {"Ashwick United": "Ashwick", "FC Bramley": "Bramley", "Cray Town": "The Otters"}
CLUBS |= {"Dunmore": "Dunmore City", "Elm Park": "Elm Park", "Fenby": "Fenby Rovers"}
HEADER = "kind,id,other_id,link\n"


def write_league(folder, is_second):
    """The second source has other ids, shorter names, one nickname, and a clock a day ahead."""
    rng, clubs = np.random.default_rng(0), list(CLUBS.values() if is_second else CLUBS)
    names = ["".join(rng.choice(list("bcdfgiklmnprst"), 7)).title() for _ in range(2 * 6 * 14)]
    names = [f"{first} {last}" for first, last in zip(names[::2], names[1::2], strict=True)]
    names[1:4] = ["Gary Neville", "Glen Neville", "Ann  O''Sul\xadlivan"]
    if is_second:
        names = [f"{name[0]}. {name.split()[-1]}" for name in names]
        names[4] = "Chicharito"
    matches, appearances = [], []
    for match, sides in enumerate(permutations(range(6), 2)):
        day = pd.Timestamp("2020-08-01") + pd.Timedelta(days=4 * match + is_second)
        teams = [each for side in sides for each in (side + 10 * is_second, clubs[side])]
        matches.append(("league", "2020-21", match, day, *teams, *rng.integers(0, 4, 2)))
        for side in sides:
            for number in [0, *rng.choice(range(1, 14), 10, replace=False)]:
                player = 14 * side + number
                ids = (match, side + 10 * is_second, player + 1000 * is_second)
                appearances.append((*ids, names[player], "MF" if number else "GK", 0, 90))
    folder.mkdir()
    columns = "league season match_id kickoff home_team_id home_team away_team_id away_team"
    pd.DataFrame(matches, columns=[*columns.split(), "home_goals", "away_goals"]).to_csv(
        folder / "matches.csv", index=False
    )
    columns = "match_id team_id player_id player position minute_on minute_off"
    pd.DataFrame(appearances, columns=columns.split()).to_csv(
        folder / "appearances.csv", index=False
    )
    return folder


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    root = tmp_path_factory.mktemp("links")
    for source in ("one", "two"):
        football_dag.add(root / "lake", write_league(root / source, source == "two"), source=source)
    football_dag.build(root / "lake", select=[*LINKS, "matches"])
    return football_dag.Lake(root / "lake")


def links(lake, kind):
    rows = lake.table(f"{kind}_links")
    column = "person_id" if kind == "player" else "club_id"
    return dict(zip(rows.source + ":" + rows[f"{kind}_id"], rows[column], strict=True))


def test_everyone_is_linked_to_himself_whatever_he_is_called(lake):
    assert links(lake, "team") == {
        key: f"one:{n}" for n in range(6) for key in (f"one:{n}", f"two:{n + 10}")
    }
    assert links(lake, "player") == {
        key: f"one:{n}" for n in range(84) for key in (f"one:{n}", f"two:{n + 1000}")
    }


def test_stored_names_are_clean(lake):
    assert "Ann O'Sullivan" in set(lake.table("players").player_name)


def test_the_user_overrules_either_way(lake, tmp_path):
    own = football_dag.Lake(shutil.copytree(lake.root, tmp_path / "lake"))
    lines = (
        "player,one:5,two:1005,different\nplayer,one:6,one:7,same\nteam,one:1,two:11,different\n"
    )
    (own.root / "links.csv").write_text(HEADER + lines)
    football_dag.build(own, select=LINKS)
    people, clubs = links(own, "player"), links(own, "team")
    assert people["one:5"] != people["two:1005"] and people["one:6"] == people["one:7"]
    assert clubs["one:1"] != clubs["two:11"] and people["one:8"] == people["two:1008"]


def test_any_sources_name_finds_him_in_the_chosen_source(lake):
    assert find_player(lake, "chicharito", source="one").player_id == "4"
    assert find_player(lake, "two:1004").source == "two"
    otters, dunmore = find_teams(lake, ["otters", "dunmore"], league="league", source="one")
    assert (otters.team_name, dunmore.source) == ("Cray Town", "one")
    assert find_in_squad(lake, find_team(lake, "one:0"), ["two:1002", "gary neville"]) == ["2", "1"]
    with pytest.raises(UserError, match="Sources: one, two"):
        find_team(lake, "fenby", source="three")


def test_the_source_that_has_the_tables_answers(lake, tmp_path):
    own = football_dag.Lake(shutil.copytree(lake.root, tmp_path / "lake"))
    own.table_file("periods", own.league_seasons()[0]).unlink()
    for typed in ("ashwick", "one:0"):
        assert find_team(own, typed, needs=["periods"]).where.endswith("from two.")


def test_an_id_that_is_suggested_is_not_itself_ambiguous(lake):
    with pytest.raises(UserError, match="more than one") as error:
        find_player(lake, "neville")
    offered = [line.rstrip(")").split("id ")[1] for line in str(error.value).splitlines()[1:]]
    assert sorted(int(find_player(lake, each).player_id) % 1000 for each in offered) == [1, 2]


def person(key, names, club, position="FW", born=None, days=(0, 300)):
    names = names.split("|")
    return {
        "key": key,
        "source": key[0],
        "gender": "men",
        "names": names,
        "usual_name": names[0],
        "position": position,
        "birth_day": born,
        "club_id": club,
        "is_national": club.isupper(),
        "first_day": days[0],
        "last_day": days[1],
    }


LATER = (400, 700)


@pytest.mark.parametrize(
    ("others", "evidence"),
    [
        ([person("b:1", "Luis Suárez", "x", days=LATER)], "name and team"),
        ([person("b:1", "L. Suarez", "y", born=5)], "name and birth date"),
        ([person("b:1", "Luis Suárez", "URUGUAY")], "rare name"),
        ([person("b:1", "Luis Suárez", "y")], None),
        ([person("b:1", "Luis Suárez", "x", born=9, days=LATER)], None),
        ([person("b:1", "Luis Suárez", "x", "GK", days=LATER)], None),
        ([person("b:1", "Luis Suárez", "x", days=(9000, 9300))], None),
        ([person("b:1", "Luis Díaz", "x", days=LATER)], None),
        ([person("b:1", "Denis Suárez", "x", born=5)], None),
        ([person("b:1", "Luis Suárez", "URUGUAY"), person("b:2", "Luis Suárez", "PERU")], None),
    ],
)
def test_without_shared_matches_a_doubtful_pair_stays_apart(others, evidence):
    rows = pd.DataFrame([person("a:1", "L. Suárez|Luis Alberto Suárez Díaz", "x", born=5), *others])
    spell = ["club_id", "is_national", "first_day", "last_day"]
    none = pd.DataFrame(columns=["a", "b", "matches", "agreement"])
    assert link_players(rows.drop(columns=spell), rows, none).evidence.get("a:1") == evidence


KNOWN = {"player": {"a:1", "b:1", "c:1"}, "team": {"a:1"}}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffKind;ID;other_id;link;note\r\n Player ;a:1;b:1;Same;why\r\n;;;;\r\n",
        '\n"kind","id","other_id","link"\n\n"player","a:1","b:1","same"',
    ],
)
def test_overrules_are_read_as_spreadsheets_save_them(text):
    assert read_overrules(text.encode(), KNOWN)["player"] == [("a:1", "b:1", True)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player,a:1,b:1,same", "lacks a column"),
        (HEADER + "player,1,b:1,same", 'no player "1"'),
        (HEADER + "player,a:1,b:1,yes", "same or different"),
        (HEADER + "player,a:1,b:1,same\nplayer,b:1,c:1,same\nplayer,a:1,c:1,different", "both"),
    ],
)
def test_a_faulty_overrule_is_named(text, message):
    with pytest.raises(UserError, match=message):
        read_overrules(text.encode(), KNOWN)


@settings(max_examples=60)
@given(
    st.sampled_from([b"", HEADER.encode()]),
    st.binary(max_size=8),
    st.text('a:1,;"\n ', max_size=20),
)
def test_any_file_gives_overrules_or_a_message(header, noise, text):
    try:
        assert read_overrules(header + text.encode() + noise, KNOWN).keys() == KNOWN.keys()
    except UserError as error:
        assert "links.csv" in str(error)
