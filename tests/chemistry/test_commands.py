import io
import json
import os
import shutil
import subprocess
import sys
from datetime import timedelta

import pandas as pd
import pytest
from typer.testing import CliRunner

import football_dag
from football_dag.cli.app import app
from football_dag.decisions.chemistry import network
from football_dag.decisions.lineup import lineup
from football_dag.decisions.scout import Filters, clubs_for, scout
from football_dag.errors import UserError
from football_dag.simulation import simulate

CLUB, SEASON = "Ashwick United", "2024-25"


def run(lake, *words):
    return (
        CliRunner().invoke(app, [*words, "--lake", str(lake.root)], catch_exceptions=False).stdout
    )


def rows(lake, *words):
    return pd.DataFrame(json.loads(run(lake, *words, "--format", "json")))


@pytest.fixture(scope="module")
def eleven(demo):
    return lineup(demo, "ashwick")


@pytest.fixture(scope="module")
def candidates(demo):
    return scout(demo, "ashwick")


def test_candidates_come_ranked_from_every_league_with_their_other_ratings(candidates):
    assert candidates.points_added.is_monotonic_decreasing and candidates.player_id.is_unique
    assert candidates.points_added.between(*candidates.filter(like="added_").to_numpy().T).all()
    assert candidates.league.nunique() == 2 and "not known" in candidates.attrs["about"]
    assert candidates[["xpar", "xt_p90", "npxg_p90"]].notna().all(axis=None)
    assert candidates.got_indirect_p90.notna().any()
    assert candidates.replaces[candidates.position == "GK"].nunique() == 1


def test_points_added_are_the_difference_in_value_and_a_little_synergy(demo, eleven):
    leaver = eleven.players.iloc[-1]
    found = scout(demo, replace=leaver.player_id)
    rates = demo.table("xpar", season=SEASON).sort_values("minutes").set_index("player_id").xpar_p90
    rates = rates[~rates.index.duplicated(keep="last")]
    own = 38 * (rates[found.player_id].to_numpy() - rates[leaver.player_id])
    assert (found.points_added - found.synergy).to_numpy() == pytest.approx(own)
    assert found.synergy.std() < own.std() / 2
    assert set(found.replaces) == {leaver.player_name} and found.role.nunique() == 1


def test_chemistry_alone_is_still_to_be_had(demo, eleven):
    found = rows(demo, "scout", "ashwick", "--by", "chemistry")
    assert found.chemistry.is_monotonic_decreasing and found.gain.notna().all()
    assert found.chemistry.between(found.chemistry_low, found.chemistry_high).all()
    assert rows(demo, "scout", "ashwick", "--sort", "chemistry").equals(found)
    creative = lineup(demo, "ashwick", by="chemistry")
    assert creative.chemistry >= eleven.chemistry and creative.gain >= 0


@pytest.mark.parametrize(("by", "column"), [("value", "points_added"), ("chemistry", "chemistry")])
def test_the_reverse_search_agrees(demo, by, column):
    best = scout(demo, "ashwick", by=by).query("team_name != @CLUB").iloc[0]
    clubs = clubs_for(demo, best.player_id, by=by).set_index("team_name")
    assert len(clubs) == 15
    assert clubs[column][CLUB] == pytest.approx(best[column])


def test_any_figure_can_order_the_list(demo):
    assert rows(demo, "scout", "ashwick", "--sort", "shots-p90").shots_p90.is_monotonic_decreasing
    assert "shots_p90" in run(demo, "scout", "ashwick", "--sort", "shots_p90")


def test_a_weak_club_is_offered_fewer_clubs_players(demo):
    matches = demo.table("team_match_stats", season=SEASON).eval("edge = goals - goals_against")
    levels = matches.groupby("team_name").edge.mean().sort_values()
    weak, strong = (
        set(scout(demo, club, filters=Filters(attainable=True)).team_name)
        for club in levels.index[[1, -1]]
    )
    assert levels.index[-1] not in weak and len(weak) < len(levels) / 2 < len(strong)


def test_the_users_league_strengths_move_that_leagues_players(demo, candidates, tmp_path):
    lake = football_dag.Lake(shutil.copytree(demo.root, tmp_path / "lake", copy_function=os.link))
    settings = lake.root / "settings.toml"
    settings.unlink()
    settings.write_text("[scouting]\nleague_strengths = {south = -1.1}")
    before, after = (each.set_index("player_id") for each in (candidates, scout(lake, "ashwick")))
    change = (after.points_added - before.points_added).groupby(before.league.str.contains("south"))
    price = lake.table("win_model", season=SEASON).query("term == 'points_per_goal'").value.iloc[0]
    assert change.median().tolist() == pytest.approx([0, -3.8 * price])
    settings.write_text("[scouting]\nleague_strengths = {sooth = 1}")
    with pytest.raises(UserError, match="league_strengths: No league matches"):
        scout(lake, "ashwick")


def test_similar_gives_the_stored_nearest(demo, eleven):
    player_id = eleven.players.player_id[3]
    stored = demo.table("similar_players", season=SEASON).query("player_id == @player_id")
    found = rows(demo, "similar", player_id, "--candidates", ",".join(stored.similar_player_id))
    assert found.player_id.tolist() == stored.similar_player_id.tolist()
    assert found.similarity.tolist() == pytest.approx(stored.similarity.tolist(), rel=1e-4)
    assert "similarity" in run(
        demo, "similar", player_id, "--sort", "xpar", "--from-league", "south"
    )


def test_compare_gives_each_players_own_figures_and_a_picture(demo, eleven, tmp_path):
    ids = eleven.players.player_id[[10, 0, 5]].tolist()
    found = rows(demo, "compare", *ids)
    stats = demo.table("player_stats", season=SEASON).query("team_name == @CLUB")
    assert found.npxg_p90.tolist() == stats.set_index("player_id").npxg_p90[ids].tolist()
    assert "Saves" in run(demo, "compare", *ids, "--picture", str(tmp_path / "three.png"))
    assert (tmp_path / "three.png").read_bytes().startswith(b"\x89PNG")


def test_chemistry_with_a_chosen_player_is_mutual(demo, candidates):
    one, other = candidates.drop_duplicates("team_id").player_id[:2]
    there, back = (
        scout(demo, partners=[a], filters=Filters(candidates=[b])).chemistry.item()
        for a, b in ((one, other), (other, one))
    )
    assert there == back


def test_filters_narrow_the_list(demo):
    options = "--position fw --min-minutes 700 --from-league south --top 3 --format csv"
    found = pd.read_csv(io.StringIO(run(demo, "scout", "ashwick", *options.split())))
    assert len(found) == 3 and (found.position == "FW").all() and found.minutes.min() >= 700
    assert found.league.str.contains("south").all()


def test_lineup_gives_the_stored_best_eleven(demo, eleven):
    stored = demo.table("best_elevens", season=SEASON).query("team_name == @CLUB")
    assert eleven.players.player_id.tolist() == stored.player_id.tolist()
    assert eleven.players.chemistry.sum() == pytest.approx(eleven.chemistry)
    assert eleven.players.value.sum() == pytest.approx(eleven.value)
    assert eleven.gain >= 0
    assert "most-used eleven" in run(demo, "lineup", "ashwick")


def test_players_are_ruled_in_and_out(demo, eleven):
    change = eleven.substitutions.iloc[0]
    rules = ["--with", change.substitute_name, "--without", change.player_id]
    found = rows(demo, "lineup", "ashwick", "--formation", "352", *rules)
    assert change.substitute_id in set(found.player_id)
    assert change.player_id not in {*found.player_id, *found.substitute_id}
    assert set(found.formation) == {"3-5-2"}


def test_two_ranges_of_dates_add_up_to_the_season(demo):
    days = demo.table("matches", season=SEASON).kickoff.dt.date.sort_values().tolist()
    middle, season = days[len(days) // 2], network(demo, "ashwick")
    parts = (
        network(demo, "ashwick", days[0], middle),
        network(demo, "ashwick", middle + timedelta(1)),
    )
    assert sum(part.pairs.jxt.sum() for part in parts) == pytest.approx(season.pairs.jxt.sum())
    assert all(part.pairs.links.sum() > 0 for part in parts)
    matrix = rows(demo, "chemistry", "ashwick", "--show", "minutes").iloc[:, 2:].to_numpy()
    assert (matrix == matrix.T).all() and matrix.max() == round(season.pairs.shared_minutes.max())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("scout", "Name a team"),
        ("scout ashwik", "The nearest:\n  Ashwick United"),
        ("scout ashwick --position sweeper", "no position"),
        ("scout ashwick --min-minutes 99999", "passes those filters"),
        ("scout ashwick --foot hand", "no foot"),
        ("scout ashwick --sort npxg_p9", "Did you mean npxg_p90"),
        ("scout ashwick --replace zzz", "No Ashwick United player"),
        ("scout ashwick --source opta", "does not name one source"),
        ("compare a b c d e f g", "up to 6"),
        ("scout ashwick --player x", "takes no team"),
        ("lineup ashwick --formation 4-4-4", "not a known formation"),
        ("lineup ashwick --with zzz", "No Ashwick United player"),
        ("chemistry ashwick --to 1990-01-01", "no match"),
    ],
)
def test_a_mistake_gets_a_message(demo, words, message):
    with pytest.raises(UserError, match=message):
        run(demo, *words.split())


def test_the_commands_fit_nothing_and_never_import_dagster(demo):
    script = (
        "import sys\n"
        "from football_dag.cli.app import app\n"
        "for name in ('scout', 'lineup'):\n"
        "    app([name, 'ashwick', '--lake', sys.argv[1]], standalone_mode=False)\n"
        "assert not {'dagster', 'numba', 'xgboost'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, demo.root], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_first_matchday_gives_an_eleven_and_a_reason_in_place_of_scouting(tmp_path):
    simulate(tmp_path / "files", leagues=1, teams=4, seasons=1, rounds=1)
    lake = football_dag.Lake(tmp_path / "lake")
    football_dag.add(lake, tmp_path / "files")
    (lake.root / "settings.toml").write_text("[xt]\ngrid = [[0, 0.02, 0.1], [0, 0.02, 0.1]]\n")
    football_dag.build(lake, select=["best_elevens", "jxt_centrality"])
    assert len(lineup(lake, "ashwick", by="chemistry").players) == 11
    with pytest.raises(UserError, match="skipped it: predicting chemistry needs"):
        scout(lake, "ashwick", by="chemistry")


def test_a_season_too_young_for_chemistry_points_to_the_last_one(tmp_path):
    lake = football_dag.Lake(tmp_path / "lake")
    simulate(tmp_path / "young", leagues=1, teams=4, seasons=2, rounds=1)
    football_dag.add(lake, tmp_path / "young")
    last, _ = lake.league_seasons()
    (lake.root / "settings.toml").write_text("[xt]\ngrid = [[0, 0.02, 0.1], [0, 0.02, 0.1]]\n")
    football_dag.build(lake, select=["teams", "matches"])
    football_dag.build(lake, select=["jxt_matches"], season=last.season)
    with pytest.raises(UserError, match=f"Try --league {last.league} --season {last.season}"):
        network(lake, "ashwick")


def test_a_substitution_is_said_to_cost_what_the_table_shows(demo):
    cost = lineup(demo, CLUB).substitutions.cost[0]
    verb = "gains" if cost < 0 else "costs"
    assert run(demo, "lineup", CLUB).endswith(f", which {verb} {abs(cost):.1f}.\n")


def test_the_most_used_eleven_is_not_compared_with_itself(demo):
    usual = demo.table("usual_elevens", season=SEASON).query("team_name == @CLUB").player_id
    assert "This is the most-used eleven." in run(demo, "lineup", CLUB, "--with", ",".join(usual))


def test_a_network_over_dates_names_them_and_no_season(demo):
    words = ["chemistry", CLUB, "--from", "2023-08-01", "--lake", str(demo.root)]
    said = CliRunner().invoke(app, words).stderr
    assert "its matches since 2023-08-01" in said and SEASON not in said


def test_a_keeper_is_a_goalkeeper(demo):
    assert set(scout(demo, CLUB, filters=Filters("keeper")).role) == {"goalkeeper"}


def test_a_player_without_a_profile_is_named(tiny_files, tmp_path):
    lake = football_dag.Lake(tmp_path)
    football_dag.add(lake, tiny_files)
    football_dag.build(lake, select=["stints", "players", "teams", "matches"])
    player = lake.table("players").iloc[0]
    with pytest.raises(UserError, match=f"for {player.player_name} of "):
        clubs_for(lake, player.player_id)
