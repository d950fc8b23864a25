"""Clips, as kloppy reads them back."""

from collections import Counter
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kloppy import sportscode
from typer.testing import CliRunner

from football_dag.cli.app import app
from football_dag.errors import UserError
from football_dag.reports.clips import find_clips, write_clips
from football_dag.reports.clips.kinds import GROUPS, kinds_meant
from football_dag.reports.clips.offsets import clock, kickoffs
from tests.support import CHECKOUT

HALVES = {1: 2820.0, 2: 2900.0}
NEEDED = ["actions", "goals", "shots", "teams", "match_quality"]


@pytest.fixture(scope="module")
def lake(built_tiny_lake):
    return built_tiny_lake


@pytest.fixture(scope="module")
def match(lake):
    return lake.sql("from matches order by home_goals + away_goals desc, match_id").iloc[0]


@pytest.fixture
def codes_of(lake, match, tmp_path):
    def run(*options):
        out = tmp_path / "new folder" / "clips.xml"
        arguments = ["clips", match.match_id, "--out", out, "--lake", lake.root, *options]
        CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        return sportscode.load(str(out)).codes

    return run


def rows_of(lake, table, match):
    return lake.sql(f"from {table} where match_id = ? order by minute", [match.match_id])


def test_each_shot_lies_at_its_time_after_its_periods_offset(codes_of, lake, match):
    codes = codes_of("--kind", "shots", "--offset", "2:10,1:05:30", "--before", 0, "--after", 3)
    shots = rows_of(lake, "shots", match)
    at = shots.period_id.map({1: 130, 2: 3930}) + shots.time_seconds
    assert [c.timestamp.total_seconds() for c in codes] == pytest.approx(list(at), abs=0.01)
    assert [c.end_timestamp.total_seconds() for c in codes] == pytest.approx(list(at + 3), abs=0.01)
    assert [c.code for c in codes] == list(shots.team_name + " - Shot")
    assert [c.labels["Player"] for c in codes] == list(shots.player_name)
    assert [c.labels["Outcome"] == "Goal" for c in codes] == list(shots.is_goal)


def test_without_offsets_the_periods_run_back_to_back(codes_of, lake, match):
    codes, goals = codes_of("--kind", "goal", "--before", 0), rows_of(lake, "goals", match)
    assert len(codes) == match.home_goals + match.away_goals
    starts = [code.timestamp.total_seconds() for code in codes]
    assert starts == pytest.approx(list(60 * goals.minute), abs=0.01)


def test_a_video_of_one_period_that_starts_late_has_no_clip_before_it(codes_of):
    codes = codes_of("--period", 2, "--offset", "-10:00", "--kind", "all")
    assert {code.labels["Period"] for code in codes} == {"Second half"}
    assert "55:00" <= min(code.labels["Clock"] for code in codes) < "56:00"
    assert all(0 <= c.timestamp.total_seconds() < c.end_timestamp.total_seconds() for c in codes)


def test_a_players_clips_are_those_that_his_statistics_count(codes_of, lake, match):
    query = "from player_match_stats where match_id = ? order by key_passes desc, player_id"
    player = lake.sql(query, [match.match_id]).iloc[0]
    codes = codes_of("--player", player.player_name.upper())
    assert {code.labels["Player"] for code in codes} == {player.player_name}
    kinds = Counter(code.labels["Kind"] for code in codes)
    counted = player[["key_passes", "shots", "carries", "tackles"]].fillna(0).tolist()
    assert [kinds[kind] for kind in ("Key pass", "Shot", "Carry", "Tackle")] == counted


def test_a_teams_highlights_are_its_own(codes_of, match):
    codes = codes_of("--team", match.away_team_name.split()[0])
    assert {code.labels["Team"] for code in codes} == {match.away_team_name}
    assert {"shot"} < kinds_meant([c.labels["Kind"] for c in codes]) <= set(GROUPS["highlight"])


def test_the_home_team_comes_first_unless_a_date_says_which(lake, match):
    home, away = match.home_team_name.split()[0], match.away_team_name.lower()
    title = find_clips(lake, match.match_id).attrs["match"]
    assert find_clips(lake, f"{home} Vs. {away}").attrs["match"] == title
    assert find_clips(lake, f"{away} v {home}").attrs["match"] != title
    assert find_clips(lake, f"{away} - {home}", on=match.kickoff.date()).attrs["match"] == title


def test_meetings_in_several_seasons_are_listed_and_not_guessed_at(demo_lake):
    lake = demo_lake()
    query = "select home_team_name || ' v ' || away_team_name from matches group by 1"
    [(typed,)] = lake.rows(f"{query} having count(*) > 1 order by 1 limit 1")[1]
    with pytest.raises(UserError, match=r"more than one match(.*\n.*id statsbomb:){2}"):
        find_clips(lake, typed)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"match": "nonsense"}, "Give an id, or two teams"),
        ({"on": date(1999, 1, 1)}, "There is:"),
        ({"kinds": ["shoots"]}, "Did you mean shot"),
        ({"players": ["zzz"]}, "No player in this match"),
        ({"team": "zzz"}, "No team in this match"),
        ({"period": 3}, "periods 1 to 2"),
        ({"before": float("nan")}, "0 to 600 seconds"),
        ({"offsets": ["0:30"]}, "second half has clips and no offset"),
        ({"offsets": ["0:30", "0:10"]}, "cannot kick off at 00:10"),
        ({"offsets": ["0", "3000", "6000"]}, "offset for period 3"),
        ({"offsets": ["0", "1=5"]}, "two offsets"),
        ({"offsets": ["1:75"]}, "no time in a video"),
        ({"period": 1, "offsets": ["-99:00"]}, "No moment"),
    ],
)
def test_a_mistake_is_named(lake, match, options, cause):
    with pytest.raises(UserError, match=cause):
        find_clips(lake, **{"match": match.match_id} | options)


def test_names_stay_text_and_a_video_is_never_overwritten(lake, match, tmp_path):
    clips = find_clips(lake, match.match_id).head(1).assign(team_name="<Brøndby> & Co\x0b")
    write_clips(clips, tmp_path / "a.xml")
    assert sportscode.load(str(tmp_path / "a.xml")).codes[0].code.startswith("<Brøndby> & Co")
    (video := tmp_path / "match.mp4").write_text("video")
    with pytest.raises(UserError, match=r"ends in \.xml"):
        write_clips(clips, video)
    assert video.read_text() == "video"


@given(st.integers(-3000, 20_000))
def test_a_time_means_the_same_in_every_form(seconds):
    hours = f"{'-' * (seconds < 0)}{abs(seconds) // 3600}:{clock(abs(seconds) % 3600)}"
    for typed in (seconds, str(seconds), clock(seconds), hours, f"1 = {hours}"):
        assert kickoffs([typed], HALVES, [1]) == {1: seconds}


def test_the_manual_lists_every_kind():
    page = (CHECKOUT / "docs/notebooks-and-video.md").read_text(encoding="utf-8")
    assert [kind for kind in (*GROUPS, *GROUPS["all"]) if f"`{kind}`" not in page] == []


def test_the_2022_final_has_extra_time_and_no_shoot_out(real_lake):
    goals = find_clips(
        real_lake("statsbomb", NEEDED),
        "france v argentina",
        kinds="goal",
        offsets={1: 60, 2: "1:10:00", 4: "2:30:00"},
    )
    assert goals.clock.str.partition(":")[0].tolist() == ["22", "35", "79", "80", "107", "117"]
    assert goals.start.iloc[-1] == pytest.approx(9000 + 12.5 * 60 - 20, abs=30)


def test_an_own_goal_is_in_the_row_of_the_team_that_it_counts_for(real_lake):
    lake = real_lake("statsbomb", NEEDED)
    [goal] = find_clips(lake, "canada v morocco", kinds="goal", team="canada").itertuples()
    assert (goal.outcome, goal.player_name) == ("own_goal", "Nayef Aguerd")
