import gzip
import io
import tempfile
from datetime import date, datetime
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import football_dag
from football_dag.errors import UserError
from football_dag.sources.results.divisions import DIVISIONS
from football_dag.sources.results.rows import read_matches
from football_dag.sources.tables.files import TableFile

RESULTS = """\
Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS,HST,AST,B365H,B365D,B365A,PSCH,PSCD,PSCA
E0,05/08/2023,15:00,North,South,2,1,14,4,6,2,1.5,4,6,1.9,3.8,3.8
E0,06/08/2023,17:30,East,West,0,3,,,,,1.8,3.6,3.6,19,3.8,3.8
,,,,,,,,,,,,,,,,
"""
FIXTURES = """\
Div,Date,Time,HomeTeam,AwayTeam,Referee,B365H,B365D,B365A
E0,12/08/2023,15:00,South,East,,2.5,3.2,2.9
"""


def added(folder, **files):
    """The lake in `folder`, after a delivery of these files."""
    delivery = Path(tempfile.mkdtemp(dir=folder))
    for name, text in files.items():
        (delivery / f"{name}.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    football_dag.add(folder / "lake", delivery)
    return football_dag.Lake(folder / "lake")


def rows(lake, table, columns):
    football_dag.build(lake, select=[table])
    return lake.sql(f"select {columns} from {table} order by all").to_numpy().tolist()


def read(folder, text):
    (folder / "E0.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return read_matches(TableFile("E0.csv", folder / "E0.csv"), None).rows


def test_results_give_matches_totals_and_odds(tmp_path):
    lake = added(tmp_path, E0=RESULTS, fixtures=FIXTURES)
    football_dag.build(lake)
    assert [each.key for each in lake.league_seasons()] == [
        "football-data/england-premier-league/2023-24"
    ]
    assert rows(lake, "matches", "kickoff, home_team_id, home_goals, away_goals") == [
        [datetime(2023, 8, 5, 15), "england-north", 2, 1],
        [datetime(2023, 8, 6, 17, 30), "england-east", 0, 3],
    ]
    assert rows(lake, "fixtures", "count(*) filter (not is_played)") == [[1]]
    totals = lake.table("match_totals").dropna().set_index("team_id")
    assert totals[["shots", "shots_on_target"]].T.to_dict("list") == {
        "england-north": [14, 6],
        "england-south": [4, 2],
    }
    # East's closing price is mistyped, so Bet365's earlier one stands in.
    assert rows(lake, "match_odds", "round(home_win, 3), bookmaker, is_closing") == [
        [0.378, "Bet365", False],
        [0.5, "Bet365", False],
        [0.5, "Pinnacle", True],
    ]


@pytest.mark.parametrize("division", ["E0", "SC0"])
def test_a_postponed_fixture_becomes_its_result_and_stays_so(tmp_path, division):
    fixtures, results = (text.replace("E0", division) for text in (FIXTURES, RESULTS))
    added(tmp_path, results=results, fixtures=fixtures)
    added(tmp_path, fixtures=fixtures.replace("12/08", "29/08"))
    added(tmp_path, results=results + f"{division},30/08/2023,20:00,South,East,1,1\n")
    lake = added(tmp_path, fixtures=fixtures)
    assert rows(lake, "fixtures", "count(*), count(home_goals)") == [[3, 3]]


def test_fixtures_beside_results_start_no_other_league(tmp_path):
    lake = added(tmp_path, E0=RESULTS, fixtures=FIXTURES + "D1,12/08/2023,15:00,A,B\n")
    assert [each.league for each in lake.league_seasons()] == ["england-premier-league"]


def test_clubs_that_meet_again_have_a_match_each_time(tmp_path):
    results = RESULTS + "E0,05/01/2024,15:00,North,South,0,0\n"
    added(tmp_path, results=results.replace("E0", "SC0"))
    lake = added(tmp_path, fixtures="Div,Date,HomeTeam,AwayTeam\nSC0,20/04/2024,North,South\n")
    assert rows(lake, "fixtures", "count(*) filter (home_team_name = 'North')") == [[3]]


def test_a_club_keeps_its_id_when_it_is_promoted(tmp_path):
    lake = added(tmp_path, E1=RESULTS.replace("E0", "E1").replace("2023", "2022"), E0=RESULTS)
    assert rows(lake, "teams", "count(*), count(distinct team_id)") == [[8, 4]]


def test_a_broken_file_does_not_stop_its_neighbours(tmp_path):
    lake = added(tmp_path, E0=RESULTS, D1=RESULTS.replace("E0", "D1").replace("2,1,14", "x,1,14"))
    assert [each.league for each in lake.league_seasons()] == ["england-premier-league"]


@pytest.mark.parametrize(
    "text",
    [
        b"Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,Ref\r\nE0,01/02/04,King\x92s A,B,2,1,\xa0C,,,7\r\n",
        "\ufeffDiv,Date,HT,AT,FTHG,FTAG,,,\nE0,01/02/2004,King's A,B ,2,1,,,\n",
        "Country,League,Season,Date,Home,Away,HG,AG\nUSA,MLS,2003/2004,01/02/2004,King's A,B,2,1\n",
    ],
)
def test_the_layouts_of_other_years_are_read(tmp_path, text):
    [match] = read(tmp_path, text).itertuples()
    assert (match.season, match.kickoff) == ("2003-04", datetime(2004, 2, 1))
    assert (match.home_team, match.away_team, match.home_goals) == ("King's A", "B", 2)


@pytest.mark.parametrize(
    ("division", "day", "year"),
    [("I1", "2020-08-02", 2019), ("F1", "2020-08-21", 2020), ("B1", "2021-07-23", 2021)],
)
def test_a_day_falls_in_its_season(division, day, year):
    assert DIVISIONS[division].start_year(date.fromisoformat(day)) == year


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RESULTS.replace("05/08", "35/08"), "E0.csv, row 2: Date '35/08/2023' is not a date"),
        (RESULTS.replace("0,3,", "0,,"), "E0.csv, row 3: only one side has a score"),
        (RESULTS.replace("17:30", "late"), "E0.csv, row 3: Time 'late' is not like 15:00"),
        (RESULTS[: RESULTS.index("est,0")], "E0.csv is cut short"),
        (RESULTS.replace("East", "Münster").encode("cp1252"), "row 3: HomeTeam .* is not UTF-8"),
    ],
)
def test_a_fault_is_named(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, text)


@settings(max_examples=25)
@given(place=st.integers(0, len(RESULTS)), noise=st.binary(max_size=4))
def test_damage_is_read_or_explained(place, noise):
    with tempfile.TemporaryDirectory() as folder:
        try:
            whole = RESULTS.encode()
            matches = read(Path(folder), whole[:place] + noise + whole[place + 2 :])
        except UserError as error:
            assert "E0.csv" in str(error)
        else:
            assert matches.kickoff.notna().all() and len(matches) >= 1


def test_real_seasons_come_in_whole_with_odds_that_predict(real_lake):
    lake = real_lake("results", select=["matches", "match_odds"])
    [(matches, closing, score)] = lake.sql(
        """
        select count(*), count(*) filter (is_closing), avg(
            (home_win - (home_goals > away_goals)::int) ** 2
            + (away_win - (home_goals < away_goals)::int) ** 2
        ) filter (league like 'england%' and season >= '2017') / 2
        from matches join match_odds using (source, league, season, match_id)
        """
    ).to_numpy()
    assert (matches, closing) == (8824, 8823)
    assert score == pytest.approx(0.1936, abs=0.0002)


def test_a_club_that_is_spelt_anew_never_plays_its_match_twice(tmp_path):
    lake = added(tmp_path, E0=RESULTS, fixtures=FIXTURES.replace("East", "E. Town"))
    played = FIXTURES.replace("Referee", "FTHG,FTAG").replace("East,", "East,1,1")
    added(tmp_path, E0=played)
    with pytest.raises(UserError, match=r"North FC 2-1 South.*is in the lake as.*--replace"):
        added(tmp_path, E0=RESULTS.replace("North", "North FC"))

    (tmp_path / "E0.csv").write_text(RESULTS.replace("North", "North FC"))
    football_dag.add(lake, tmp_path / "E0.csv", replace=True)
    added(tmp_path, E0=RESULTS)
    assert rows(lake, "fixtures", "home_team_id, away_team_id") == [
        ["england-east", "england-west"],
        ["england-north-fc", "england-south"],
        ["england-south", "england-east"],
    ]


def test_a_packed_file_and_the_sites_workbook_say_the_same(tmp_path):
    lake = added(tmp_path, E0=RESULTS)
    (tmp_path / "E0.csv.gz").write_bytes(gzip.compress(RESULTS.encode()))
    table = pd.read_csv(io.StringIO(RESULTS), parse_dates=["Date"], dayfirst=True)
    table.to_excel(tmp_path / "all-euro-data.xlsx", sheet_name="E0", index=False)
    for name in ("E0.csv.gz", "all-euro-data.xlsx"):
        [again] = football_dag.add(lake, tmp_path / name)
        assert (again.unchanged, again.is_change) == (2, False)
