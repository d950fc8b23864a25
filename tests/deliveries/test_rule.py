"""What a delivery does to the lake, for each kind of source."""

import gzip
import json
import shutil
from datetime import datetime, timedelta

import pandas as pd
import pytest

import football_dag
from football_dag.errors import UserError
from football_dag.pipeline.refreshing import changed_folders, forget, refresh
from tests.deliveries.exports import WRITERS, Club, account, counts, plain, statsbomb, wyscout
from tests.support import cli

ONE, TWO, THREE, FOUR = map(account, (10, 20, 30, 40))
LATE = ONE.but(kickoff=ONE.kickoff + timedelta(hours=2))


@pytest.fixture(params=WRITERS)
def club(request, tmp_path):
    club = Club(tmp_path, request.param)
    assert counts(club.add("first", ONE, TWO)) == {"new": [10, 20]}
    return club


@pytest.fixture
def plain_club(tmp_path):
    club = Club(tmp_path, plain)
    club.add("first", ONE, TWO)
    return club


def edit(file, change):
    change(pd.read_csv(file)).to_csv(file, index=False)


def test_a_correction_outlasts_old_copies_and_other_edits_of_them(club):
    added = club.add("correction", LATE)
    assert "kick-off 2023-09-04 15:00 -> 2023-09-04 17:00" in added.revised["10"]
    assert counts(club.add("first")) == {"passed over": [10]}
    assert counts(club.add("copy", ONE, TWO)) == {"passed over": [10]}
    assert "score 2-1 -> 5-1" in club.add("first", ONE.but(home_goals=5), TWO).revised["10"]
    assert club.built() == [LATE.but(home_goals=5), TWO]
    assert counts(club.add("copy", replace=True, match=["10"])) == {"revised": [10]}
    assert club.built() == [ONE, TWO]


def test_a_folder_may_take_back_its_own_correction(club):
    club.add("first", ONE.but(taker=104), TWO)
    assert counts(club.add("first", ONE, TWO)) == {"revised": [10]}
    assert club.built() == [ONE, TWO]


def test_another_fixture_under_a_used_id_is_refused_and_nothing_is_added(club):
    other = THREE.but(match_id=10, home_goals=4)
    with pytest.raises(UserError, match=r"matches.*match 10 is .*2023-10-14.*--replace"):
        club.add("second", other, FOUR)
    assert club.built() == [ONE, TWO]
    club.add("second", replace=True)
    assert counts(club.add("first")) == {"passed over": [10]}
    assert club.built() == [other, TWO, FOUR]


def test_a_fixture_is_in_the_lake_once_whatever_its_id(club):
    twins = [ONE.but(match_id=11), THREE, THREE.but(match_id=31)]
    assert counts(club.add("second", *twins)) == {"new": [30], "passed over": [11, 31]}
    assert club.built() == [ONE, TWO, THREE]


@pytest.mark.parametrize("writer", [plain, statsbomb])
def test_a_fixture_is_in_the_lake_once_whatever_its_season(tmp_path, writer):
    (club := Club(tmp_path, writer)).add("first", ONE, TWO)
    added = club.add("second", ONE.but(season="2023"))
    assert "as match 10 of " in added.passed_over["10"]
    assert len(club.lake.league_seasons()) == 1
    club.add("second", replace=True)
    assert club.built() == [ONE.but(season="2023"), TWO]


def test_a_fixture_makes_way_for_its_result_under_a_new_id(plain_club):
    plain_club.add("fixtures", THREE.unplayed())
    put_off = FOUR.but(match_id=31)
    assert counts(plain_club.add("result", put_off)) == {"new": [31], "withdrawn": [30]}
    assert not plain_club.add("fixtures").is_change
    assert plain_club.built() == [ONE, TWO, put_off]


def test_shots_stay_unless_the_lake_is_told(club):
    assert not club.add("second", ONE.but(taker=None), TWO.but(taker=None)).is_change
    assert counts(club.add("third", ONE.but(taker=None, home_goals=0))) == {"revised": [10]}
    assert club.built() == [ONE.but(home_goals=0), TWO]
    football_dag.build(club.lake, select=["match_quality"])
    assert "the listed score is 0-1, but" in club.lake.table("match_quality").reason[0]


def test_shots_go_when_it_is_told(plain_club):
    added = plain_club.add("second", ONE.but(taker=None), replace=True)
    assert "shots dropped" in added.revised["10"]
    assert plain_club.built() == [ONE.but(taker=None), TWO]


def test_a_table_that_was_cut_short_drops_no_rows(plain_club):
    shots = plain_club.root / "first" / "shots.csv"
    edit(shots, lambda rows: pd.concat([rows, *[rows[rows.outcome == "no_goal"]] * 9]))
    plain_club.add("first")
    edit(shots, lambda rows: rows.head(3))
    added = plain_club.add("first")
    assert not added.is_change
    assert "as if cut short" in added.passed_over["10"]


def test_a_blank_score_withdraws_a_result_for_good(club):
    assert counts(club.add("second", ONE.unplayed(), TWO)) == {"withdrawn": [10]}
    assert counts(club.add("first")) == {"passed over": [10]}
    assert club.built() == [ONE.unplayed(), TWO]
    football_dag.build(club.lake, select=["match_quality"])
    assert list(club.lake.table("match_quality").status) == ["not_played", "ok"]


@pytest.mark.parametrize("folder", ["first", "fixtures"])
def test_a_list_from_before_the_matches_withdraws_nothing(club, folder):
    club.add("first", ONE, TWO, THREE)
    added = club.add(folder, *(each.unplayed() for each in (ONE, TWO, THREE, FOUR)))
    assert counts(added) == {"new": [40], "passed over": [10, 20, 30]}


def test_statsbomb_withdraws_a_match_with_its_list_alone(tmp_path):
    (club := Club(tmp_path, statsbomb)).add("first", ONE, TWO)
    listing = club.save("second", ONE.but(taker=None), TWO.but(taker=None)) / "matches/5/6.json"
    shutil.rmtree(tmp_path / "second/lineups")
    listing.write_text(listing.read_text().replace("available", "deleted", 1))
    assert counts(club.add("second")) == {"withdrawn": [10]}
    assert club.built() == [ONE.unplayed(), TWO]


def test_an_abandoned_match_is_no_result_and_may_be_replayed(plain_club):
    folder = plain_club.save("second", ONE.but(taker=None))
    edit(folder / "appearances.csv", lambda rows: rows[rows.minute_on == 0].assign(minute_off=30))
    assert "abandoned" in plain_club.add("second").withdrawn["10"]
    football_dag.build(plain_club.lake, select=["match_quality"])
    assert list(plain_club.lake.table("match_quality").status) == ["excluded", "ok"]
    assert list(plain_club.lake.table("fixtures").is_played) == [False, True]
    replay = ONE.but(kickoff=ONE.kickoff + timedelta(days=9), home_goals=3)
    plain_club.add("replay", replay)
    assert plain_club.built() == [replay, TWO]


def test_a_removed_match_stays_out_until_it_is_asked_for(club):
    football_dag.remove(club.lake, match=["10"])
    assert club.add("first").passed_over == {"10": "it was removed"}
    assert club.built() == [TWO]
    assert counts(club.add("first", match=["10"])) == {"new": [10]}
    assert club.built() == [ONE, TWO]


def test_a_club_under_a_second_id_is_refused(plain_club):
    folder = plain_club.save("second", THREE)
    for name in ("matches", "appearances", "shots"):
        edit(folder / f"{name}.csv", lambda t: t.replace({"team_id": 1, "home_team_id": 1}, 9))
    with pytest.raises(UserError, match="North has the id 9 in match 30, and 1 in match 10"):
        plain_club.add("second")


@pytest.mark.parametrize("writer", [plain, statsbomb])
def test_a_season_must_agree_with_its_kick_offs(tmp_path, writer):
    club = Club(tmp_path, writer)
    with pytest.raises(UserError, match="cannot be of the season 2022-23"):
        club.add("first", ONE.but(season="2022-23"))
    assert not club.lake.root.exists()
    added = club.add("first", ONE, TWO.but(kickoff=datetime(2032, 9, 24)))
    assert "match 20" in added.problems[0]
    assert club.built() == [ONE]


def test_the_same_football_saved_in_another_way_is_no_change(tmp_path):
    for writer in (statsbomb, wyscout):
        (club := Club(tmp_path / writer.__name__, writer)).add("first", ONE, TWO)
        for file in list(club.save("second", ONE, TWO).rglob("*.json")):
            text = json.dumps(json.loads(file.read_text()), indent=2).replace("T09:00", "T10:00")
            if file.stem in ("players", "teams"):
                file.write_text(text)
            else:
                file.with_suffix(".json.gz").write_bytes(gzip.compress(text.encode()))
                file.unlink()
        added = club.add("second")
        assert (added.unchanged, added.new_files) == (2, 0)


def test_a_leagues_growing_file_is_read_once_and_revises_unlisted_matches(tmp_path):
    (club := Club(tmp_path, wyscout)).add("first", ONE, TWO)
    added = club.add("first", ONE, TWO, THREE)
    assert (counts(added), added.unchanged) == ({"new": [30]}, 2)
    assert [file.role for file in club.lake.raw.files(added.league_season)].count("events") == 1
    events = club.save("all", ONE.but(taker=104), FOUR) / "events_Utopia.json"
    shutil.copy(events, club.save("matchday", FOUR))
    assert counts(club.add("matchday")) == {"new": [40], "revised": [10]}
    assert club.built() == [ONE.but(taker=104), TWO, THREE, FOUR]


def test_an_inbox_may_keep_each_weeks_folder(club):
    club.save("inbox/week-1", THREE)
    club.add("inbox")
    club.save("inbox/week-2", THREE.but(home_goals=7))
    [added], problems = refresh(club.lake)
    assert (counts(added), problems) == ({"revised": [30]}, [])
    shutil.rmtree(club.root / "inbox/week-2")
    assert refresh(club.lake) == ([], [])
    club.save("inbox/week-3", FOUR)
    club.save("inbox/week-4", FOUR.but(home_goals=8))
    with pytest.raises(UserError, match=r"Match 40 is in both week-3.* and week-4"):
        club.add("inbox")


def test_club_and_national_matches_are_told_that_they_disagree_with_each_other(tmp_path):
    club = Club(tmp_path, plain)
    club.save("both/a", ONE)
    edit(club.save("both/b", TWO) / "matches.csv", lambda rows: rows.assign(kind="national"))
    with pytest.raises(UserError, match=r"disagree with each other|another file gives"):
        club.add("both")


def test_a_refresh_takes_what_it_can_and_says_what_it_cannot_until_that_is_mended(tmp_path):
    club = Club(tmp_path, statsbomb)
    club.add("tidied", ONE)
    club.add("inbox", TWO)
    shutil.rmtree(tmp_path / "tidied")
    (club.save("inbox", TWO, THREE) / "matches/5/7.json").write_text("[" * 100_000)
    assert len(changed_folders(club.lake)) == 2

    [added], problems = refresh(club.lake)

    assert counts(added) == {"new": [30]}
    assert "tidied: it has gone" in problems[0]
    assert "7.json is not a readable list of matches: it is nested too deeply" in problems[1]
    assert refresh(club.lake) == ([], problems)
    forget(club.lake, str(tmp_path / "tidied"))
    (tmp_path / "inbox/matches/5/7.json").unlink()
    assert refresh(club.lake) == ([], [])


def test_the_commands_say_what_they_did(plain_club):
    lake = "--lake", plain_club.lake.root
    plain_club.save("first", LATE, TWO, THREE)
    plain_club.add("gone", FOUR)
    shutil.rmtree(plain_club.root / "gone")
    done = cli("refresh", "--no-build", *lake, succeeds=False)
    assert "Match 10 revised: North 2-1 South" in done.stdout
    assert "it has gone" in done.stderr
    assert "Removed match 30 (North" in cli("remove", "--match", 30, "--yes", *lake).stdout
    assert plain_club.built() == [LATE, TWO, FOUR]


@pytest.mark.parametrize(
    ("case", "matches", "shots"),
    [("cron", 6, 164), ("dup_match", 6, 164), ("noshots", 6, 164), ("withdrawn", 5, 132)],
)
def test_real_cases(real_data, tmp_path, case, matches, shots):
    lake = football_dag.Lake(tmp_path)
    for folder in "121":
        football_dag.add(lake, real_data / "cases/deliveries" / case / folder)
    football_dag.build(lake, select=["shots"])
    assert (len(lake.table("matches")), len(lake.table("shots"))) == (matches, shots)


def test_an_export_that_is_only_sorted_anew_undoes_no_correction(tmp_path):
    club = Club(tmp_path)
    file = club.save("first", account(10)) / "shots.csv"
    shots = pd.read_csv(file).assign(minute=50, period=2)
    shots.to_csv(file, index=False)
    club.add("first")
    club.add("second", account(10, taker=104))
    shots[::-1].to_csv(file, index=False)
    assert counts(club.add("first")) == {"passed over": [10]}
