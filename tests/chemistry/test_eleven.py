from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment

from football_dag.errors import NotEnoughData, UserError
from football_dag.models.chemistry.eleven import best_selection, total_of
from football_dag.models.chemistry.formations import FORMATIONS, ROLES, slots_of
from football_dag.models.chemistry.squad import Squad
from football_dag.models.chemistry.synergy import pair_synergy


def squad_of(roles, seed=0, price=None, **columns):
    rng = np.random.default_rng(seed)
    ids = [f"{role} {roles[:i].count(role)}" for i, role in enumerate(roles)]
    minutes = 2000.0 - np.arange(len(roles))
    players = pd.DataFrame([ROLES[role] for role in roles], columns=["x", "y"]).assign(
        player_id=ids, minutes=minutes, has_left=False, roles=[[role] for role in roles]
    )
    players = players.assign(**columns)
    players["role_minutes"] = [[each] for each in players.minutes]
    pairs = pd.DataFrame(combinations(ids, 2), columns=["player_a_id", "player_b_id"])
    return Squad(
        players,
        pairs.assign(chemistry=rng.gamma(1, 0.03, len(pairs)), shared_minutes=900.0),
        0.2,
        price,
    )


def picked(squad, eleven):
    return list(squad.ids[eleven.picked])


def brute_force(chemistry, misfit, ruled_in):
    def merit(players):
        cost = misfit[list(players)]
        return -cost[linear_sum_assignment(cost)].sum(), total_of(chemistry, players)

    choices = combinations(range(len(misfit)), misfit.shape[1])
    return max((each for each in choices if set(ruled_in) <= set(each)), key=merit)


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("most_listed", [0, 10_000], ids=["programme", "listed"])
def test_the_optimum_equals_brute_force(seed, most_listed, monkeypatch):
    monkeypatch.setattr("football_dag.models.chemistry.eleven.MOST_LISTED", most_listed)
    rng = np.random.default_rng(seed)
    players, slots = (15, 11) if seed % 2 else (12, 5)
    chemistry = rng.normal(0, 1, (players, players))
    misfit = rng.choice(
        [0, 1, 2.5], (players, slots), p=[[0.1, 0.3, 0.6], [0.5, 0.3, 0.2]][seed % 3 > 0]
    )
    problem = chemistry + chemistry.T, misfit, list(range(seed % 4))
    assert tuple(best_selection(*problem)) == brute_force(*problem)


@pytest.mark.parametrize("formation", FORMATIONS)
def test_everybody_plays_in_a_role_of_his_own(formation):
    squad = squad_of([*ROLES, *ROLES, "centre_back"])
    names = picked(squad, squad.best(formation))
    assert len(set(names)) == 11
    for name, slot in zip(names, slots_of(formation), strict=True):
        assert name.split()[0] in slot.roles


def test_the_usual_formation_is_the_one_that_was_fielded():
    for formation in ("4-3-3", "4-2-3-1", "4-4-2", "3-5-2", "3-4-3"):
        assert (
            squad_of([slot.roles[0] for slot in slots_of(formation)]).usual_formation == formation
        )


@pytest.mark.parametrize(
    ("recorded", "usual"), [("433", "4-3-3"), ("41212", "4-4-2"), ("244", "4-4-2"), (None, "4-4-2")]
)
def test_a_known_starting_formation_outweighs_the_roles(recorded, usual):
    roles = [slot.roles[0] for slot in slots_of("4-4-2")]
    assert squad_of(roles, team_formation=recorded).usual_formation == usual


def test_a_missing_role_goes_to_its_nearest_neighbour_and_is_flagged():
    squad = squad_of([role for role in [*ROLES, *ROLES] if role != "left_wing"])
    rows = pd.DataFrame(squad.describe(squad.best("433")))
    assert rows.role[rows.is_out_of_position].tolist() == ["LW"]
    assert rows.player_id.iloc[-1].startswith("attacking_midfield")


def test_the_first_choice_keeper_plays_unless_ruled_otherwise():
    squad = squad_of([*ROLES, *ROLES])
    squad.chemistry[len(ROLES)] = squad.chemistry[:, len(ROLES)] = 1
    assert picked(squad, squad.best())[0] == "goalkeeper 0"
    assert picked(squad, squad.best(ruled_out=["goalkeeper 0"]))[0] == "goalkeeper 1"
    assert picked(squad, squad.best(ruled_in=["goalkeeper 1"]))[0] == "goalkeeper 1"


@pytest.mark.parametrize(
    "why", [{"has_left": [False] * 19 + [True]}, {"minutes": [2000.0] * 19 + [30]}]
)
def test_one_who_left_or_hardly_played_starts_only_if_ruled_in(why):
    squad = squad_of([*ROLES, *ROLES], **why)
    squad.chemistry[-1, :-1] = squad.chemistry[:-1, -1] = 1
    assert "striker 1" not in picked(squad, squad.best("4-3-3"))
    assert "striker 1" in picked(squad, squad.best("4-3-3", ruled_in=["striker 1"]))


@pytest.mark.parametrize("rule", ["ruled_in", "ruled_out"])
def test_an_eleven_has_exactly_one_keeper(rule):
    with pytest.raises(NotEnoughData, match="one goalkeeper"):
        squad_of([*ROLES, *ROLES]).best(**{rule: ["goalkeeper 0", "goalkeeper 1"]})


def test_an_unknown_formation_lists_the_known_ones():
    with pytest.raises(UserError, match="4-3-3"):
        squad_of([*ROLES, *ROLES]).best("2-3-5")


def test_a_substitution_costs_what_the_eleven_loses():
    squad = squad_of([*ROLES, *ROLES, "centre_back", "central_midfield"])
    eleven = squad.best("4-3-3")
    changes = squad.substitutions(eleven)
    assert len(changes) == 10 and changes.cost.is_monotonic_increasing and changes.cost[0] >= 0
    for change in changes.itertuples():
        after = {*picked(squad, eleven), change.substitute_id} - {change.player_id}
        left = total_of(squad.chemistry, squad.ids.get_indexer(list(after)))
        assert change.cost == pytest.approx(eleven.chemistry - left)


def test_by_value_the_better_player_starts_in_every_role_goal_included():
    roles = [*ROLES, *ROLES, "centre_back"]
    worth = np.random.default_rng(1).permutation(len(roles)) * 1.0
    worth[len(ROLES)] = 99
    squad = squad_of(roles, price=0.6, xpar_p90=worth)
    eleven = squad.best("4-2-3-1")
    assert picked(squad, eleven)[0] == "goalkeeper 1"
    for role in ("striker", "left_back", "right_wing", "attacking_midfield"):
        assert max(np.flatnonzero(np.array(roles) == role), key=worth.item) in eleven.picked
    assert squad.describe(eleven)["value"].sum() == pytest.approx(eleven.value)
    assert (squad.substitutions(eleven).cost >= 0).all()


def test_chemistry_counts_only_where_it_depends_on_the_partner():
    rng = np.random.default_rng(0)
    own, shared = rng.gamma(1, 0.03, 20), rng.uniform(0, 1500, (20, 20))
    chemistry, shared = own[:, None] + own, (shared + shared.T) * (1 - np.eye(20))
    assert pair_synergy(chemistry, shared) == pytest.approx(0)
    chemistry[[3, 7], [7, 3]] += 0.1
    synergy = pair_synergy(chemistry, shared)
    assert synergy[3, 7] == synergy.max() == pytest.approx(0.05, abs=0.01)
    assert (synergy * shared).sum(axis=1) == pytest.approx(0, abs=0.05)


def test_two_forwards_who_start_together_are_both_picked_and_one_midfielder_holds():
    slots = slots_of("4-2-3-1")
    roles = [slot.roles[0].replace("attacking_midfield", "striker") for slot in slots]
    bench = ["attacking_midfield", "central_midfield"]
    worth = [1.0] * 5 + [0.5, 2] + [1.0] * 4 + [0, 1]
    matches = pd.DataFrame(slots)[["x", "y"]].assign(role=roles, minutes=90.0, formation="4231")
    matches["player_id"] = squad_of(roles).ids
    matches.loc[6, "x"] += 5
    played = pd.concat([matches.assign(match_id=number) for number in range(5)])
    players = squad_of([*roles, *bench], xpar_p90=worth, team_formation="4231").players
    by_role, by_place = (Squad(players, None, 0.2, 0.6, each).best() for each in (None, played))
    assert 11 in by_role.picked and 5 in by_role.picked
    assert set(by_place.picked) == set(range(11))
