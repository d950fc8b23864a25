"""Understat as the site serves it, and as soccerdata has cached it."""

import gzip
import json
import re

import pytest

import football_dag
from football_dag.errors import UserError
from tests.providers import write_tables

SIDES = {
    side: {"id": id_, "title": name, "short_title": "X"}
    for side, id_, name in (("h", "1", "North"), ("a", "2", "South"))
}
DATES = [{"id": "7001", "datetime": "2024-01-13 15:00:00", "goals": {"h": "2", "a": "1"}} | SIDES]


@pytest.fixture
def served(tmp_path):
    """The site has HTML in `tmpl`, and the match's details on every shot."""
    write_tables.write_understat(tmp_path)
    match = json.loads((tmp_path / "events.json").read_text())
    given, match["tmpl"] = match["tmpl"], {"home": "<h3>North</h3>", "away": "<h3>South</h3>"}
    details = given | {"match_id": given["id"], "h_team": "North", "a_team": "South"}
    del details["league"]
    for side in "ha":
        for entry in match["rosters"][side].values():
            entry["team_id"] = given[side]
        for shot in match["shots"][side]:
            shot |= details | {"player_assisted": "Zoë 211" if shot["shotType"] == "Head" else None}
    (tmp_path / "events.json").write_text(json.dumps(match))
    return match


def added_key(folder, **options):
    [added] = football_dag.add(folder / "lake", folder, **options)
    return added.league_season.key


def test_the_league_comes_from_soccerdatas_file_name_and_shots_have_their_assists(served, tmp_path):
    (tmp_path / "league_4_season_2023.json").write_text(json.dumps({"dates": DATES}))
    assert added_key(tmp_path) == "understat/spain-la-liga/2023-24"
    football_dag.build(lake := football_dag.Lake(tmp_path / "lake"), select=["shots"])
    on_target = lake.sql("select * from shots where is_on_target order by minute")
    assert on_target.assist_player_id.fillna("").tolist() == ["", "211"]


def test_an_old_cache_names_its_league(served, tmp_path):
    details = {"id": "7001", "league": "Serie A", "season": "2023", "date": DATES[0]["datetime"]}
    details |= {"h": "1", "a": "2", "team_h": "North", "team_a": "South"}
    details |= {"h_goals": "2", "a_goals": "1"}
    old = {"match_info": details, "rostersData": served["rosters"], "shotsData": served["shots"]}
    (tmp_path / "events.json").write_text(json.dumps(old))
    (tmp_path / "league.json").write_text(json.dumps({"datesData": DATES}))
    assert added_key(tmp_path) == "understat/italy-serie-a/2023-24"


def test_a_match_alone_asks_for_its_league(served, tmp_path):
    with pytest.raises(UserError, match=r"events\.json does not name its league.*--league"):
        added_key(tmp_path)
    assert added_key(tmp_path, league="EPL") == "understat/england-premier-league/2023-24"


def test_a_broken_match_is_named_and_the_rest_is_added(served, tmp_path, caplog):
    (tmp_path / "other.json").write_text(json.dumps(served)[:900])
    assert added_key(tmp_path, league="EPL")
    assert "other.json cannot be read: its JSON is cut short" in caplog.text


def test_a_packed_match_is_read_and_its_league_file_is_no_correction_of_it(served, tmp_path):
    (tmp_path / "events.json").unlink()
    (tmp_path / "events.json.gz").write_bytes(gzip.compress(json.dumps(served).encode()))
    (league := tmp_path / "league_4_season_2023.json").write_text(json.dumps({"dates": DATES}))
    added_key(tmp_path)
    league.unlink()
    served["shots"]["h"].pop(0)
    (tmp_path / "events.json").write_text(json.dumps(served))
    [added] = football_dag.add(tmp_path / "lake", tmp_path, league="La Liga")
    assert re.search(r": shots \d+ -> \d+$", added.revised["7001"])
