"""The published tables and `fit_threat`, on simulated leagues and on real ones."""

import numpy as np
import pytest

import football_dag
from football_dag.decisions.threat import fit_threat
from football_dag.errors import NotEnoughData, UserError
from football_dag.simulation import planted_truth, simulate
from tests.figures import assert_stated

TABLES = ["got_players", "threat_scores", "matches"]
CLUB = "Ashwick United"


@pytest.fixture(scope="module")
def demo(demo_lake):
    return demo_lake(select=TABLES)


@pytest.fixture(scope="module")
def wyscout(real_lake):
    return real_lake("wyscout", select=TABLES)


@pytest.fixture(scope="module")
def statsbomb(real_lake):
    return real_lake("statsbomb", select=TABLES)


def scores(lake, metric):
    return lake.sql("select * from threat_scores where metric = ?", [metric])


def test_the_planted_outlet_stands_out_from_its_role(demo):
    slots = demo.sql(
        """
        select season, team_id, got_slots.slot, got_direct, mode(formations.role) as role
        from got_slots inner join formations using (league, season, team_id, player_id)
        group by all order by all
        """
    ).merge(planted_truth().slots)
    excess = (
        slots["got_direct"] - slots.groupby("role")["got_direct"].transform("mean")
    ).to_numpy()
    is_outlet = (slots["threat"] > 1).to_numpy()
    random = np.random.default_rng(0)
    shuffled = [random.permutation(excess)[is_outlet].mean() for _ in range(1000)]
    assert excess[is_outlet].mean() > max(shuffled)


def test_a_short_season_gets_reasons_and_a_lower_setting_gets_fits(tmp_path):
    simulate(tmp_path / "files", leagues=1, teams=4, seasons=1, rounds=3)
    lake = football_dag.Lake(tmp_path / "lake")
    football_dag.add(lake, tmp_path / "files")
    football_dag.build(lake, select=TABLES)
    assert lake.table("got_players").empty
    reasons = lake.table("got_unrated_teams")["reason"]
    assert reasons.str.contains("minutes, where a fit needs 600").tolist() == [True] * 4
    (tmp_path / "lake" / "settings.toml").write_text("[got]\nmin_minutes = 200\n")
    football_dag.build(lake, select=TABLES)
    assert len(lake.table("got_teams")) == 4


def test_the_default_choice_is_the_published_fit(demo):
    fit = fit_threat(demo, CLUB, season="2023-24")
    published = demo.table("got_slots", season="2023-24").query("team_name == @CLUB")
    assert fit.slots["got_indirect_p90"].tolist() == published["got_indirect_p90"].tolist()


def test_chosen_matches_and_a_chosen_eleven(demo):
    stints = demo.sql(
        """
        select stints.* from stints inner join teams using (league, season, team_id)
        where team_name = ? and season = '2023-24' and is_starter order by match_id, player_id
        """,
        [CLUB],
    )
    match_ids = stints["match_id"].unique()[:8]
    assert fit_threat(demo, CLUB, season="2023-24", matches=match_ids).summary["matches"] == 8

    eleven = stints[stints["match_id"] == match_ids[0]]
    choice = {"season": "2023-24", "players": eleven["player_id"], "matches": match_ids[:1]}
    with pytest.raises(
        NotEnoughData, match=f"{int(eleven['end_minute'].min())} minutes, where a fit needs 600"
    ):
        fit_threat(demo, CLUB, **choice)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"matches": [404]}, "no usable match 404"),
        ({"matches": []}, "No minute of play"),
        ({"players": ["Zzyzx"]}, "Zzyzx"),
        ({"outcome": "goals"}, "threat or ball_loss"),
    ],
)
def test_a_bad_choice_is_named(demo, choice, message):
    with pytest.raises(UserError, match=message):
        fit_threat(demo, CLUB, **choice)


def test_threat_rises_from_keepers_through_centre_backs_to_wingers(wyscout):
    by_role = wyscout.table("got_players").groupby("role")["got_indirect_p90"].mean().sort_values()
    assert by_role.index[:2].tolist() == ["goalkeeper", "centre-back"]
    assert set(by_role.index[-2:]) == {"winger", "attacking midfield"}


def test_real_fits_are_plausible(wyscout):
    teams = wyscout.table("got_teams", season="2017-18")
    assert len(teams) == 98
    assert teams["clock_ratio"].between(0.45, 0.7).all()
    assert_stated("runs at # to # of real time", teams["clock_ratio"].agg(["min", "max"]))
    background = teams["background_threats"].sum() / teams["threats"].sum()
    assert_stated("# of threats are put down to no touch", background)
    assert (teams["direct_threats"] + teams["background_threats"]).tolist() == pytest.approx(
        teams["threats"].tolist()
    )
    assert wyscout.table("hawkes_branching")["decay_per_second"].median() == pytest.approx(
        0.15, abs=0.03
    )
    slots = wyscout.table("got_slots")
    assert (slots.query("slot == 2")["y"] < 20).all()
    assert (slots.query("slot == 3")["y"] > 48).all()


def test_everyone_has_an_estimate_or_a_reason(wyscout, statsbomb):
    for lake in (wyscout, statsbomb):
        assert lake.sql(
            """
            select league, season, team_id, player_id from stints where player_id is not null
            except select league, season, team_id, player_id from got_players
            except select league, season, team_id, player_id from got_unrated_players
            """
        ).empty
        assert lake.table("got_players")["minutes"].min() >= 600
    assert len(statsbomb.table("got_unrated_teams", "world-cup")) > 24


def test_providers_agree_on_touches_and_threats(wyscout, statsbomb):
    rates = [
        lake.table("got_teams")[["touches_p90", "threats_p90"]].mean()
        for lake in (wyscout, statsbomb)
    ]
    assert rates[0].tolist() == pytest.approx(rates[1].tolist(), rel=0.15)


def test_the_manuals_scores(wyscout):
    every, table = wyscout.table("threat_scores", season="2017-18"), []
    for metric, protocol in [
        ("log-likelihood", ""),
        ("got_indirect_p90", "outfield"),
        ("got_indirect_p90", "within"),
        ("got_direct$", "within"),
        ("Kendall", ""),
    ]:
        rows = every[every.metric.str.contains(metric) & every.protocol.str.contains(protocol)]
        table += [rows["value"].mean(), *rows.groupby("baseline")["baseline_value"].mean()]
    assert_stated("| Measure | GoT", table)


def test_unseen_matches_are_likelier_than_under_a_poisson_process(wyscout, statsbomb):
    for lake in (wyscout, statsbomb):
        rows = scores(lake, "log-likelihood per event").query("baseline == 'Poisson process'")
        assert rows["difference_low"].min() > 0


def test_the_manuals_slot_inference(statsbomb):
    query = "select value, baseline_value from threat_scores where season = ? and metric like ?"
    table = [
        statsbomb.sql(query, [season, f"%right {name}"])
        for season in ("2020-21", "2019-20", "2022")
        for name in ("slot", "role", "cluster")
    ]
    assert_stated("| Competition | Right slot", table)


def test_an_eleven_is_one_player_a_slot_and_losses_fall_on_forwards(wyscout):
    eleven = "Reina Hysaj Albiol Koulibaly Rui Allan Jorginho Hamsik Callejon Mertens Insigne"
    slots = fit_threat(wyscout, "Napoli", players=eleven.split()).slots.set_index("slot")
    assert slots["player_share"].tolist() == pytest.approx([1] * 11)
    assert slots["player_name"].nunique() == 11
    losses = fit_threat(wyscout, "Napoli", outcome="ball_loss").slots.groupby("role")["got_direct"]
    assert losses.mean()["forward"] > 2 * losses.mean()["centre-back"]
