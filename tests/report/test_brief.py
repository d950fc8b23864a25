"""`report --team`: which matches it rests on, and what the file holds."""

from datetime import date

import pandas as pd
import pytest

import football_dag
from football_dag.errors import UserError
from football_dag.reports.brief import write_brief
from football_dag.reports.selection import Selection
from tests.support import cli

PLAYED = pd.DataFrame(
    {
        "match_id": list("abcdef"),
        "kickoff": pd.date_range("2018-01-01 15:00", periods=6, freq="7D"),
        "venue": ["home", "away"] * 3,
        "manager_id": ["1", "1", "2", "2", "2", None],
        "manager_name": ["R. Koeman"] * 2 + ["S. Allardyce"] * 3 + [None],
    }
)


@pytest.mark.parametrize(
    ("choice", "matches", "words"),
    [
        ({}, "abcdef", "Their 6 matches"),
        ({"last": 9}, "abcdef", "Their 6 matches"),
        ({"last": 2, "venue": "home"}, "ce", "Their last 2 matches at home, of 6 played"),
        ({"since": date(2018, 2, 5)}, "f", "Their 1 match since 5 February 2018, of 6 played"),
        ({"manager": "current"}, "cdef", "Their 4 matches under S. Allardyce, of 6 played"),
        ({"manager": "Ronald Koeman"}, "ab", "Their 2 matches under R. Koeman, of 6 played"),
    ],
)
def test_the_filters_combine(choice, matches, words):
    assert Selection(**choice).apply(PLAYED, "Everton") == (list(matches), words)


def test_a_long_run_with_no_manager_named_is_a_successors():
    played = PLAYED.assign(manager_id=["1", "1", "2", None, None, None])
    matches, words = Selection(manager="current").apply(played, "Everton")
    assert matches == list("def") and "under the unnamed successor to S. Allardyce" in words
    assert Selection(manager="allardyce").apply(played, "Everton")[0] == ["c"]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"venue": "neutral"}, "Everton have played no match on neutral ground"),
        ({"manager": "moyes"}, "That season had: R. Koeman, S. Allardyce"),
        ({"venue": "abroad"}, "home, away or neutral"),
        ({"last": 0}, "at least"),
    ],
)
def test_a_choice_of_nothing_says_why(choice, message):
    with pytest.raises(UserError, match=message):
        Selection(**choice).apply(PLAYED, "Everton")


def test_a_brief_rests_on_its_matches_and_holds_no_other_league(real_lake, reader_of, tmp_path):
    lake = real_lake("wyscout")
    said = cli("report", "--team", "everton", "--manager", "--out", tmp_path, "--lake", lake.root)
    assert "24 matches under S. Allardyce" in said.stdout
    assert [file.name for file in tmp_path.glob("[!.]*")] == ["index.html"]
    text = (tmp_path / "index.html").read_text("utf-8")
    abroad = lake.sql(
        "from teams where league != 'england-premier-league' and team_name != 'England'"
    )
    assert not [name for name in abroad["team_name"] if f'"{name}"' in text]
    assert "Messi" not in text and "la-liga" not in text

    own = lake.sql(
        """
        select avg(xg) filter (kickoff >= '2017-12-02'), avg(xg) filter (kickoff < '2017-12-02')
        from team_match_stats where team_name = 'Everton'
        """
    ).iloc[0]
    reader = reader_of(tmp_path)
    page = reader.open("index")
    [xg] = [row for row in reader.rows("#changes .panel") if row["A match"] == "xG for"]
    assert [float(xg["These 24"]), float(xg["The other 14"])] == pytest.approx(list(own), abs=0.006)
    assert sum(int(row["Starts"]) for row in reader.rows("#squad")) == 24 * 11
    assert page.locator("#set-pieces svg").count() == 2 and page.locator(".flow svg").count() == 1
    assert page.locator("a:not([href^='#'])").count() == 0
    assert reader.faults() == []


def test_a_brief_is_not_written_among_a_whole_report(tiny_lake):
    team = tiny_lake.table("teams")["team_name"][0]
    with pytest.raises(UserError, match="holds a whole report"):
        write_brief(tiny_lake, team, tiny_lake.root / "report")
    assert write_brief(tiny_lake, team, last=2).file.parent.parent == tiny_lake.root / "briefs"


@pytest.mark.parametrize("is_under_way", [True, False])
def test_a_season_under_way_comes_before_a_richer_one(tiny_lake, tmp_path, is_under_way):
    played = tiny_lake.sql(
        """
        select
            'E0' as Div, strftime(kickoff + interval 1 year, '%d/%m/%Y') as Date,
            home_team_name as HomeTeam, away_team_name as AwayTeam,
            home_goals as FTHG, away_goals as FTAG
        from matches order by kickoff
        """
    )
    played[: 8 if is_under_way else None].to_csv(tmp_path / "E0.csv", index=False)
    football_dag.add(tiny_lake, tmp_path / "E0.csv")
    football_dag.build(tiny_lake, select=["season_projection", "team_links"])
    subject, *hint = write_brief(tiny_lake, played["HomeTeam"][0]).subject.splitlines()
    assert ("from football-data" in subject) == is_under_way
    assert ("--source football-data" in "".join(hint)) != is_under_way


def test_a_filter_needs_a_team(tmp_path):
    assert "--team" in cli("report", "--last", 3, "--lake", tmp_path, succeeds=False).stderr


def test_a_brief_from_the_reports_pages_equals_one_that_is_worked_out(tiny_lake, tmp_path):
    team = tiny_lake.table("teams")["team_name"][0]
    stored = write_brief(tiny_lake, team, tmp_path / "stored")
    worked_out = write_brief(tiny_lake, team, tmp_path / "worked out", last=99)
    assert stored.file.read_bytes() == worked_out.file.read_bytes()
