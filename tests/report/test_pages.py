"""Every kind of page, in a real browser."""
# ruff: noqa: RUF001

import csv
import re

import pandas as pd
import pytest

from football_dag.reports.brief import write_brief
from tests.report.browsing import VIEWS, ids_of
from tests.support import built_from_nothing


def faults_of_every_kind_of_page(reader, season):
    pages = [("index", {}), ("trust", {"season": season})]
    for kind, place in [("team", 0), ("player", 20), ("player", -1), ("match", -1)]:
        ids = ids_of(reader.site, season, kind)
        if ids:
            pages.append((kind, {"season": season, "id": ids[min(place, len(ids) - 1)]}))
    faults = []
    for kind, query in [*pages, ("league", {"season": season})]:
        assert reader.open(kind, **query).inner_text("h1") != "Not found"
        faults += [f"{kind}: {fault}" for fault in reader.faults()]
    for tab in reader.page.locator(".tabs button:visible").all():
        tab.click()
        faults += [f"{tab.inner_text()}: {fault}" for fault in reader.faults()]
    return faults


def panel(page, title):
    return page.locator(".panel", has=page.locator("h3", has_text=title))


def column(page, section, number):
    return page.locator(f"#{section} tbody td:nth-child({number})").all_inner_texts()


@pytest.mark.parametrize("view", VIEWS)
def test_the_five_leagues_have_no_fault(real_lake, reader_of, view):
    lake = real_lake("wyscout")
    league = {"desktop": "england", "phone": "germany", "print": "spain"}[view]
    [season] = lake.league_seasons(league)
    assert faults_of_every_kind_of_page(reader_of(lake, view), season.key) == []


@pytest.mark.parametrize("view", VIEWS)
def test_the_demo_has_no_fault_and_is_called_simulated(demo_lake, reader_of, view):
    reader = reader_of(demo_lake(), view)
    assert faults_of_every_kind_of_page(reader, demo_lake().league_seasons()[-1].key) == []
    assert "Simulated data" in reader.page.inner_text("footer")


@pytest.mark.parametrize(
    ("folder", "league", "title", "reason"),
    [
        ("statsbomb", "world-cup", "Who starts their danger", "minutes"),
        ("tables/understat-epl", None, "Where they create it", "no on-ball actions"),
        ("tables/uefa-ucl", None, "Taken", "no shots"),
    ],
)
def test_a_missing_model_says_why_in_its_place(real_lake, reader_of, folder, league, title, reason):
    lake = real_lake(folder)
    reader, season = reader_of(lake), lake.league_seasons(league)[-1].key
    assert faults_of_every_kind_of_page(reader, season) == []
    page = reader.open("team", season=season, id=ids_of(reader.site, season, "team")[-1])
    assert reason in panel(page, title).inner_text()


def test_a_league_of_results_alone_has_its_table_and_forecasts(real_data, tmp_path, reader_of):
    played = pd.read_csv(real_data / "results/1718/E0.csv", dtype=str)
    played.loc[200:, "FTHG":"AR"] = None
    played.to_csv(tmp_path / "E0.csv", index=False)
    lake = built_from_nothing(tmp_path / "lake", tmp_path / "E0.csv")
    reader = reader_of(lake)
    assert faults_of_every_kind_of_page(reader, lake.league_seasons()[0].key) == []
    top = reader.rows("#table")[0]
    assert (top["#"], top["Team"], top["P"], top["Points"]) == ("1", "Man City", "20", "58")
    first = lake.sql("from match_forecasts where not is_played order by kickoff, match_id").iloc[0]
    shown = reader.rows("#forecasts .panel")[0]
    assert (shown["Home"], shown["Draw"]) == (first["home_team_name"], f"{first['draw']:.0%}")
    assert len(reader.rows("#forecasts .panel:nth-child(2)")) == 20
    assert reader.page.locator("#leaders").count() == 0

    brief = write_brief(lake, first["home_team_name"], tmp_path / "brief", last=5)
    reader = reader_of(brief.file.parent)
    reader.open("index")
    assert f"At home to {first['away_team_name']}" in reader.text("#briefing")
    assert f"win {first['home_win']:.0%}" in reader.text("#briefing")
    assert reader.faults() == []


def test_a_league_that_lists_no_fixtures_still_has_its_projection(real_data, tmp_path, reader_of):
    played = pd.read_csv(real_data / "results/1718/E0.csv", dtype=str)[:200]
    played.to_csv(tmp_path / "E0.csv", index=False)
    lake = built_from_nothing(tmp_path / "lake", tmp_path / "E0.csv")
    reader = reader_of(lake)
    reader.open("league", season=lake.league_seasons()[0].key)
    assert len(reader.rows("#forecasts .panel")) == 20
    assert "leaves 180 matches unlisted" in reader.text("#forecasts")
    assert reader.faults() == []


def test_paper_has_the_whole_squad_and_says_what_a_leaderboard_leaves_out(real_lake, reader_of):
    lake = real_lake("wyscout")
    [season] = lake.league_seasons("england")
    query = "select team_id, count(*) from player_stats group by all order by 2 desc, 1"
    team_id, players = lake.sql(query, within=[season]).iloc[0]
    reader = reader_of(lake, "print")
    page = reader.open("team", season=season.key, id=team_id)
    assert page.locator("#squad tbody tr:visible").count() == players > 22
    reader.open("league", season=season.key)
    said = reader.text("#leaders p.on-paper")
    assert re.fullmatch(r"The first 15 of \d+ rows. Only those with 900 minutes.", said)


def test_a_phone_shows_figures_and_teams_and_can_unfold_the_rest(real_lake, reader_of):
    lake = real_lake("statsbomb")
    season = lake.league_seasons("world-cup")[0].key
    reader = reader_of(lake, "phone")
    page = reader.open("match", season=season, id=ids_of(reader.site, season, "match")[-1])
    assert "Team" in page.locator("#moments th:visible").all_inner_texts()
    reader.open("team", season=season, id=ids_of(reader.site, season, "team")[0])
    headings = page.locator("#squad th:visible")
    assert {"Goals", "xPAR"} <= set(headings.all_inner_texts())
    page.locator("#squad").get_by_text("All columns").click()
    assert headings.count() == page.locator("#squad th").count()
    assert reader.faults() == []


def test_a_download_is_named_for_its_match(real_lake, reader_of):
    lake = real_lake("statsbomb")
    reader, season = reader_of(lake), lake.league_seasons("world-cup")[0].key
    page = reader.open("match", season=season, id=ids_of(reader.site, season, "match")[-1])
    with page.expect_download() as download:
        page.locator("#moments").get_by_text("Download CSV").click()
    assert download.value.suggested_filename == "Argentina v France 2022-12-18 moments.csv"


def test_no_percentile_ranks_figures_that_read_the_same(built_tiny_lake, reader_of):
    reader = reader_of(built_tiny_lake)
    reader.open("player")
    ranks = """values => {
        const peers = values.map(x => ({x, is_ranked: true}));
        return peers.map(row => percentile(row, peers, {key: "x", digits: 1}));
    }"""
    assert reader.run(ranks, [0.01, -0.02, 0.03, 0.0, 0.5]) == [None] * 4 + [90]
    assert reader.run(ranks, [0.11, 0.12, 0.3, 0.4, 0.5]) == [20, 20, 50, 70, 90]


def test_the_verdicts_cover_the_ratings_and_name_no_table(real_lake, reader_of):
    lake = real_lake("wyscout")
    [season] = lake.league_seasons("england")
    reader = reader_of(lake)
    page = reader.open("trust", season=season.key)
    assert page.locator("section").first.get_attribute("id") == "verdicts"
    verdicts = {row["Rating"]: row for row in reader.rows("#verdicts")}
    assert {"xG", "xT", "xPAR", "Action value", "Starts threats"} <= verdicts.keys()
    assert "Untested" not in {row["Verdict"] for row in verdicts.values()}
    query = "select min(baseline_value) from model_scores where model = 'xt' and metric like 'log%'"
    strongest = lake.sql(query, within=[season]).iloc[0, 0]
    assert f"against {strongest:.4f}" in verdicts["xT"]["Against its strongest baseline"]
    assert "_" not in reader.text("#verdicts") + reader.text("#data")


def test_a_goalless_match_has_no_fault(real_lake, reader_of):
    lake = real_lake("wyscout")
    [season] = lake.league_seasons("european")
    goalless = lake.sql("from matches where home_goals + away_goals = 0", within=[season])
    reader = reader_of(lake)
    page = reader.open("match", season=season.key, id=goalless.match_id.min())
    assert panel(page, "The xG race").locator("svg").count() > 0
    assert reader.faults() == []


def test_a_season_of_one_match_has_no_fault(tmp_path, reader_of):
    files = tmp_path / "files"
    files.mkdir()
    (files / "matches.csv").write_text(
        "league,season,match_id,kickoff,home_team_id,home_team,away_team_id,away_team,"
        "home_goals,away_goals\nCup,2024,a&b#1,2024-05-01,../h,Home,__proto__,Away,0,0\n"
    )
    rows = (f"a&b#1,{t},{t}{n},Player {n},0,90\n" for t in ("../h", "__proto__") for n in range(11))
    header = "match_id,team_id,player_id,player,minute_on,minute_off\n"
    (files / "appearances.csv").write_text(header + "".join(rows))
    lake = built_from_nothing(tmp_path / "lake", files)
    assert faults_of_every_kind_of_page(reader_of(lake), lake.league_seasons()[0].key) == []


def test_a_leaderboard_sorts_filters_and_downloads_what_the_lake_holds(demo_lake, reader_of):
    lake = demo_lake()
    season = lake.league_seasons()[-1]
    page = reader_of(lake).open("league", season=season.key)
    board = page.locator("#leaders")
    board.get_by_label("Minutes from").fill("0")
    board.get_by_label("Position").select_option("FW")
    query = "select player_name, xpar from xpar where position = 'FW' order by xpar desc"
    forwards = lake.sql(query, within=[season])
    assert column(page, "leaders", 2)[:5] == forwards["player_name"][:5].tolist()

    board.get_by_role("button", name="xPAR").last.click()
    assert column(page, "leaders", 2)[0] == forwards["player_name"].iloc[-1]
    with page.expect_download() as download:
        board.get_by_text("Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [float(row["xPAR"]) for row in rows] == pytest.approx(forwards["xpar"][::-1], abs=1e-5)
    assert all(float(row["xPAR low"]) <= float(row["xPAR high"]) for row in rows)


def test_a_reader_gets_from_a_typed_name_to_a_goal_on_video(real_lake, reader_of):
    reader = reader_of(real_lake("wyscout"))
    page = reader.open("index")
    page.get_by_label("Find a team or player").fill("aguero")
    page.locator(".found a", has_text="Agüero").click()
    page.locator(".summary a", has_text="Manchester City").click()
    page.locator("#briefing a", has_text="Southampton").click()
    goal = page.locator("#moments tr", has_text="Goal").inner_text()
    # The hundredth point was won in the fourth minute of stoppage time.
    assert "90+4′" in goal and "2nd half" in goal and "93:" in goal and "Gabriel Jesus" in goal
    reader.settled()
    assert reader.faults() == []


def test_a_player_has_all_his_seasons_and_the_best_has_the_top_percentile(demo_lake, reader_of):
    lake = demo_lake()
    season = lake.league_seasons()[-1]
    top = lake.sql("select arg_max(player_id, xpar) from xpar", within=[season]).iloc[0, 0]
    spells = lake.sql("select count(*) from xpar where player_id = ?", [top]).iloc[0, 0]
    page = reader_of(lake).open("player", season=season.key, id=top)
    assert len(column(page, "seasons", 1)) == spells
    assert int(page.locator(".percentile").first.inner_text()) >= 90


def test_an_unknown_address_says_so(built_tiny_lake, reader_of):
    reader = reader_of(built_tiny_lake)
    for query in ({}, {"season": built_tiny_lake.league_seasons()[0].key, "id": "nobody"}):
        assert "has no such" in reader.open("player", **query).inner_text(".summary")
        assert reader.faults() == []


def test_the_audit_sees_planted_faults(demo_lake, reader_of):
    reader = reader_of(demo_lake())
    page = reader.open("league", season=demo_lake().league_seasons()[0].key)
    page.evaluate("""() => {
        const label = document.querySelector(".role-axis-label text");
        label.after(label.cloneNode(true));
        document.querySelector("#leaders .tabs").parentNode.remove();
        document.querySelector("td a").search += "0";
        console.error("planted");
    }""")
    found = " ".join(reader.faults())
    assert all(fault in found for fault in ("overlaps", "empty", "leads nowhere", "planted"))
