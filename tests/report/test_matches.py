"""Real matches with something out of the ordinary, in Chromium and in Firefox."""
# ruff: noqa: RUF001

import pytest

MARKS = ".race .role-mark.mark-symbol path"


@pytest.fixture
def world_cup_match(real_lake, either_reader_of):
    lake = real_lake("statsbomb")
    [season] = lake.league_seasons("world-cup")
    reader = either_reader_of(lake)

    def opened(home, away):
        query = "select match_id from matches where home_team_name = ? and away_team_name = ?"
        reader.open("match", season=season.key, id=lake.sql(query, [home, away]).iloc[0, 0])
        assert reader.faults() == []
        return reader

    return opened


def events(reader, kind):
    return [row for row in reader.rows("#moments") if row["Event"].startswith(kind)]


def marks(reader, kind):
    return [mark for mark in reader.drawn(MARKS) if mark.get("mark") == kind]


def story_of(reader, name):
    [row] = [row for row in reader.rows("#players") if name in row["Player"]]
    return row["Changes and cards"]


def test_the_final_has_its_extra_time_and_shoot_out(world_cup_match):
    reader = world_cup_match("Argentina", "France")
    assert reader.text("h1") == "Argentina 3–3 France"
    assert "Argentina won 4–2 on penalties, after extra time" in reader.text(".summary")
    assert [row["Minute"] for row in events(reader, "Goal")] == [
        f"{minute}′" for minute in (23, 36, 80, 81, 108, 118)
    ]
    assert "Messi" in reader.text("#players .findings")
    assert story_of(reader, "Dybala").startswith("On 120+1′ for Nicolás Tagliafico")


def test_a_red_card_is_in_the_heading_the_line_up_the_race_and_the_moments(world_cup_match):
    reader = world_cup_match("Wales", "Iran")
    [red] = events(reader, "Red card")
    assert (red["Team"], red["Player"]) == ("Wales", "Wayne Hennessey")
    assert f"Hennessey {red['Minute']}" in reader.text(".scorers")
    assert story_of(reader, "Hennessey") == f"Sent off {red['Minute']}"
    assert [mark["team_name"] for mark in marks(reader, "red")] == ["Wales"]


def test_an_own_goal_is_on_the_race_of_the_side_that_it_counts_for(world_cup_match):
    reader = world_cup_match("Canada", "Morocco")
    assert [mark["team_name"] for mark in marks(reader, "own_goal")] == ["Canada"]
    assert len(marks(reader, "goal")) == 2
    assert "Aguerd 40′ (own goal)" in reader.text(".scorers p")


def test_a_stoppage_time_goal_is_in_the_grey_band_and_sorts_by_time(world_cup_match):
    reader = world_cup_match("England", "Iran")
    [sterling] = [row for row in events(reader, "Goal") if "Sterling" in row["Player"]]
    assert (sterling["Minute"], sterling["Period"]) == ("45+1′", "1st half")
    [mark] = [mark for mark in marks(reader, "goal") if mark["tip"].startswith("45+1′")]
    band = reader.drawn(".race .role-mark.mark-rect path")[0]
    assert band["minute"] == 45 < mark["minute"] < band["until"]

    in_order = reader.rows("#moments")
    assert in_order[-1]["Clock"].startswith("102:")
    reader.run("() => document.querySelectorAll('#moments th button')[2].click()")
    assert reader.rows("#moments") == in_order


def test_a_source_of_whole_minutes_shows_no_period_and_no_seconds(real_lake, either_reader_of):
    lake = real_lake("tables/understat-epl")
    season = lake.league_seasons()[0]
    query = "select min(match_id) from goals where minute = 47"
    reader = either_reader_of(lake)
    reader.open("match", season=season.key, id=lake.sql(query, within=[season]).iloc[0, 0])
    [goal] = [row for row in reader.rows("#moments") if row["Minute"] == "47′"][:1]
    assert not {"Period", "Clock"} & goal.keys()
    assert reader.faults() == []


def test_back_brings_back_a_leaderboard_as_it_was_left(real_lake, either_reader_of):
    lake = real_lake("statsbomb")
    reader = either_reader_of(lake)
    reader.open("league", season=lake.league_seasons("world-cup")[0].key)
    reader.run("""() => {
        const board = document.getElementById("leaders");
        const tabs = [...board.querySelectorAll(".tabs button")];
        tabs.find(tab => tab.innerText == "Shooting").click();
        const position = board.querySelector("select");
        position.value = "DF";
        position.dispatchEvent(new Event("input"));
    }""")
    left = reader.rows("#leaders")
    reader.open("index")
    reader.back()
    assert reader.rows("#leaders") == left
    assert {row["Pos."] for row in left} == {"DF"} and "xG" in left[0]
    assert reader.run("() => document.querySelector('#leaders select').value") == "DF"
