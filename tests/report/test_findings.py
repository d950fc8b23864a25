"""Each team's briefing, read against the tables of its own page, as a reader would check it."""
# ruff: noqa: RUF001

import re

import pandas as pd
import pytest

from football_dag.reports.brief import write_brief
from tests.report.browsing import ROWS, ids_of
from tests.support import built_from_nothing

# Lays out every team's page without drawing its figures, and reads it back.
PAGES = f"""async () => {{
    const season = await Season.open(), pages = [];
    for (const row of season.tables.teams) {{
        const own = await season.load("team", row.team_id);
        const page = h("div", teamSections(teamOf(season, row, own)));
        const byHeading = (selector, read) => Object.fromEntries(
            [...page.querySelectorAll(selector)].map(e => [e.firstChild.textContent, read(e)])
        );
        pages.push({{
            team: row.team_name,
            said: byHeading("#briefing li", li => (li.firstChild.remove(), li.textContent)),
            tables: byHeading(".panel:has(td)", {ROWS}),
            introduction: page.querySelector("#circuits .introduction")?.textContent,
            zones: own.zones,
        }});
    }}
    return pages;
}}"""
ABSENT = "not seen lately"


def number(cell):
    return float(re.sub("[,%+]", "", cell.split(" | ")[0]).replace("−", "-"))


def leaders(rows, column):
    """The rows that a reader sees at the top, of those still in the side."""
    present = [row for row in rows if ABSENT not in str(row) and row[column] != "–"]
    most = max(number(row[column]) for row in present)
    return [row for row in present if number(row[column]) == most]


def check_route(said, lanes, zones):
    [lane] = [row for row in lanes if f"heir {row['Their'].lower()}" in said.split("The zone")[0]]
    assert f"{lane['xT per 90']} xT per 90, {lane['Gap']} on" in said
    gaps = [number(row["Gap"]) for row in lanes]
    assert number(lane["Gap"]) == max(gaps)
    if said.startswith(("Their", "Perhaps")):
        assert number(lane["Gap"]) >= 10
    else:
        level = {"Every lane is a": min(gaps) >= 10, "Every lane is b": max(gaps) <= 0}
        assert level.get(said[:15], max(gaps) <= 10)
    orange = [zone for zone in zones if (zone["gap"] or 0) > 0]
    assert bool(orange) == ("The zone" in said)
    if orange:
        deepest = max(orange, key=lambda zone: zone["value"] - zone["league"])
        assert number(re.search(r"\((\S+)\)\.$", said)[1]) == pytest.approx(
            100 * deepest["gap"], abs=0.51
        )


def check_players(said, tables):
    squad = tables["Every player"]
    assert any(
        said["Gets the chances"].startswith(
            f"{row['Player']} has {row['xG']} xG, and {row['Goals']}"
        )
        for row in leaders(squad, "xG")
    )
    if "From the bench" in said:
        assert any(
            re.match(
                rf"{re.escape(row['Player'])} came on {row['Came on']} .* {row['Usually at']}\w\w ",
                said["From the bench"],
            )
            for row in leaders(squad, "Came on")
        )
    if "Sees most of the ball" in said:
        sentence = said["Sees most of the ball"]
        assert any(
            f"{row['Player']} completes {row['Passes per 90']} " in sentence for row in squad
        )
    if "Pair to break up" in said:
        assert any(
            f"{row['Player']} and {row['With']} add {row['JxT per 90']} "
            in said["Pair to break up"]
            for row in leaders(tables["Best pairs"], "JxT per 90")
        )
    absent = [row["Player"].split(" | ")[0] for row in squad if ABSENT in row["Player"]]
    for topic, sentence in said.items():
        advised = re.sub(r"in place of [^)]*", "", sentence)
        if topic != "Regulars not seen lately":
            assert not [name for name in absent if re.search(rf"\b{re.escape(name)}\b", advised)]
    for row in tables.get("Who starts their danger", ()):
        assert row["Held by"].split(" | ")[0] not in absent


def check_circuits(said, tables, introduction):
    shapes = {row["Shape"]: row["Matches"] for row in tables["By starting shape"]}
    usual, uses, matches = re.match(r"(\S+) in (\d+) of (\d+)", said["Shape"]).groups()
    assert int(shapes[usual]) == int(uses) == max(map(int, shapes.values()))
    assert int(matches) == sum(map(int, shapes.values()))
    if introduction:
        named = re.findall(r"([\d–]+) \((\d+)\)", introduction)
        assert named and all(shapes[shape] == count for shape, count in named)
        top = tables["Who starts their danger"][0]
        holder = top["Held by"].split(" | ")[0].replace("Nobody yet", "A place with no holder")
        assert said["Starts the danger"].startswith(holder)
        assert f"sets off {number(top['Threats from the place'])} " in said["Starts the danger"]


def check_changes(said, tables):
    [rows] = [rows for rows in tables.values() if "Clearly" in rows[0]]
    [now] = [key for key in rows[0] if key.startswith(("These", "The last"))]
    [rest] = rows[0].keys() - {now, "A match", "Clearly"}
    figures = [(row["A match"], row[now], row[rest], row["Clearly"]) for row in rows]
    quoted = [r for r in figures if f" {r[0]}: {r[1]}, from {r[2]}.".lower() in said.lower()]
    clear = [row for row in figures if row[3]]
    assert len(quoted) == said.count(", from ") == min(max(len(clear), 1), 3)
    assert ("no change" in said) == (not clear)
    assert not clear or all(row[3] for row in quoted)


def check(page):
    said, tables = page["said"], page["tables"]
    if "What changed" in said:
        check_changes(said["What changed"], tables)
    check_players(said, tables)
    for title, whose in (("Taken", "their xG"), ("Faced", "the xG against")):
        for row in tables[title]:
            if row["From"] == "Set pieces in all":
                assert f"{row['Share of xG']} of {whose}" in said["Set pieces"]
    if page["zones"]:
        for is_own, verb in ((True, "create"), (False, "concede")):
            zones = [zone for zone in page["zones"] if zone["is_own"] == is_own]
            topic = "Where they attack" if is_own else "Where they concede"
            check_route(said[topic], tables[f"Where they {verb} it"], zones)
        check_circuits(said, tables, page["introduction"])


@pytest.mark.parametrize("folder", ["wyscout", "statsbomb", "tables/understat-epl"])
def test_every_briefing_agrees_with_its_own_page(real_lake, reader_of, folder):
    lake = real_lake(folder)
    reader, checked = reader_of(lake), 0
    for season in lake.league_seasons():
        reader.open("team", season=season.key, id=ids_of(reader.site, season.key, "team")[0])
        for page in reader.run(PAGES):
            check(page)
            checked += 1
    assert checked == len(lake.table("teams"))


@pytest.mark.parametrize("choice", [{"last": 4}, {"manager": "allardyce", "venue": "home"}])
def test_so_does_a_brief(real_lake, reader_of, tmp_path, choice):
    write_brief(real_lake("wyscout"), "everton", tmp_path, **choice)
    reader = reader_of(tmp_path)
    reader.open("index")
    only_everton = PAGES.replace("season.tables.teams", "[season.team(asked.get('id'))]")
    [page] = reader.run(only_everton)
    check(page)
    assert reader.faults() == []


def test_the_zones_are_those_of_the_lake(demo_lake, reader_of):
    lake = demo_lake()
    season = lake.league_seasons()[-1]
    query = "select * from team_threat_zones order by conceded_above_league desc limit 1"
    worst = lake.sql(query, within=[season]).iloc[0]
    reader = reader_of(lake)
    reader.open("team", season=season.key, id=worst["team_id"])
    drawn = reader.drawn("#threat .panel:last-child .role-mark.mark-rect path")
    hottest = max(drawn, key=lambda zone: zone["excess"])
    centre = [(hottest["x"] + hottest["x2"]) / 2, (hottest["y"] + hottest["y2"]) / 2]
    assert centre == pytest.approx([105 - worst["x"], 68 - worst["y"]])
    assert hottest["excess"] == pytest.approx(worst["conceded_above_league"], abs=1e-4)


def test_totals_say_what_they_lack(real_lake, reader_of):
    lake = real_lake("statsbomb")
    [season] = lake.league_seasons("world-cup")
    query = "select team_id, player_id from player_stats where player_name like 'Neymar%'"
    team_id, player_id = lake.sql(query, within=[season]).iloc[0]
    reader = reader_of(lake)
    reader.open("player", season=season.key, id=player_id)
    assert "lack 1 match that was set aside (Croatia 1–1 Brazil)" in reader.text(".notice")
    reader.open("team", season=season.key, id=team_id)
    assert "Latest: Croatia, 1–1 (set aside)" in reader.text("#briefing")


def test_an_opponent_seen_once_gets_no_rank_and_no_advice(real_data, tmp_path, reader_of):
    tables = {
        name: pd.read_csv(real_data / f"tables/understat-epl/2016-17/{name}.csv", dtype=str)
        for name in ("matches", "appearances", "shots")
    }
    matches = tables["matches"]
    kept = matches[matches["home_team"].eq("Arsenal")].sort_values("kickoff").head(12)
    (tmp_path / "club").mkdir()
    for name, table in tables.items():
        table[table["match_id"].isin(kept["match_id"])].to_csv(
            tmp_path / f"club/{name}.csv", index=False
        )
    lake = built_from_nothing(tmp_path / "lake", tmp_path / "club")
    reader, season = reader_of(lake), lake.league_seasons()[0].key
    reader.open("team", season=season, id=kept["away_team_id"].iloc[0])
    assert "Too little evidence: 1 match" in reader.text(".notice")
    assert "best of" not in reader.text(".tiles")
    assert reader.page.locator("#briefing li > b:first-child").all_text_contents() == [
        "Form, oldest first"
    ]
    reader.open("team", season=season, id=kept["home_team_id"].iloc[0])
    assert "FROM THE BENCH" in reader.text("#briefing") and "best of" not in reader.text(".tiles")
