"""Slots from announced formations, and from mean positions."""

import numpy as np
import pandas as pd
import pytest

from football_dag.models.got.lineups import lineups
from football_dag.models.got.season import match_shapes
from football_dag.models.got.shapes import SHAPES, cluster_of

BACKS = ["Goalkeeper", "Right Back", "Left Back", "Right Center Back", "Left Center Back"]
MIDFIELD = ["Center Defensive Midfield", "Right Center Midfield", "Left Center Midfield"]
FOUR_THREE_THREE = [*BACKS, *MIDFIELD, "Center Forward", "Right Wing", "Left Wing"]
OPTA_SLOTS = [1, 2, 3, 5, 6, 4, 7, 8, 9, 10, 11]
NO_STINTS = pd.DataFrame(columns=["match_id", "team_id"])


def announced(start, end, players=FOUR_THREE_THREE, roles=FOUR_THREE_THREE, slots=None):
    columns = {"player_id": players, "role": roles, "slot": slots, "formation": "433"}
    return pd.DataFrame(columns).assign(
        match_id="m", team_id="t", start_minute=start, end_minute=end
    )


def slot_of(spells):
    return dict(zip(spells["player_id"], spells["slot"], strict=True))


def test_clusters_are_the_papers():
    paper = [
        "433 4141 4231 4321",
        "442 41212 451 4411 4222",
        "532 352 31312 3511 3412",
        "343 541 3421",
    ]
    for cluster, formations in enumerate(paper, 1):
        assert set(map(cluster_of, formations.split())) == {cluster}


@pytest.mark.parametrize("given", [{}, {"roles": None, "slots": OPTA_SLOTS}])
def test_roles_or_numbers_give_optas_slots(given):
    spells = lineups(NO_STINTS, None, announced(0.0, 95.0, **given))
    assert slot_of(spells) == dict(zip(FOUR_THREE_THREE, OPTA_SLOTS, strict=True))
    assert not spells["is_inferred"].any()


def test_a_swap_of_wings_moves_two_players_and_is_the_first_change():
    swapped = [*FOUR_THREE_THREE[:9], "Left Wing", "Right Wing"]
    spells = lineups(
        NO_STINTS, None, pd.concat([announced(0.0, 30.0), announced(30.0, 95.0, swapped)])
    )
    assert len(spells) == 13
    assert slot_of(spells[spells["start_minute"] == 30]) == {"Left Wing": 10, "Right Wing": 11}
    assert match_shapes(spells)[["first_change_minute", "minutes"]].to_numpy().tolist() == [
        [30, 95]
    ]


def test_a_sending_off_leaves_its_slot_empty():
    formations = announced(0.0, 95.0)
    formations.loc[formations["role"] == "Left Back", "end_minute"] = 20.0
    spells = lineups(NO_STINTS, None, formations)
    assert spells["end_minute"].tolist() == [95, 95, 20, *[95] * 8]


def planted_matches(shape, matches=20):
    """Player p<n> plays in slot n, give or take 15 metres an action."""
    random = np.random.default_rng(0)
    stints, actions = [], []
    for match in range(matches):
        for slot, place in enumerate(shape.places, 1):
            labels = {"match_id": str(match), "team_id": "t", "player_id": f"p{slot}"}
            stints.append(labels | {"position": "GK" if slot == 1 else None})
            count = int(45 * np.exp(place.activity))
            sides = random.choice([-1, 1], count)
            across = place.offset + sides * np.sqrt(
                max((19 + place.width) ** 2 - place.offset**2, 0)
            )
            x, y = 50 + place.depth + random.normal(0, 15, count), 34 + across
            minutes = np.linspace(0, 95, count)
            actions.append(pd.DataFrame(labels | {"start_x": x, "start_y": y, "minute": minutes}))
    whole = {
        "start_minute": 0.0,
        "end_minute": 95.0,
        "is_starter": True,
        "replaced_player_id": None,
    }
    return pd.DataFrame(stints).assign(**whole), pd.concat(actions, ignore_index=True).assign(
        type_name="pass"
    )


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.name)
def test_planted_shapes_are_inferred(shape):
    spells = lineups(*planted_matches(shape))
    assert spells["formation"].mode()[0] == shape.name
    assert (spells["player_id"] == "p" + spells["slot"].astype(str)).mean() > 0.85


def test_substitutes_inherit_slots_through_a_double_change_and_an_unknown_player():
    stints, actions = planted_matches(SHAPES[0], 1)
    stints.loc[stints["player_id"].isin(["p2", "p9"]), "end_minute"] = 60.0
    columns = ["player_id", "replaced_player_id", "start_minute", "end_minute"]
    rows = [("a", "p2", 60.0, 95.0), (None, "p9", 60.0, 80.0), ("b", None, 80.0, 95.0)]
    later = pd.DataFrame(rows, columns=columns).assign(match_id="0", team_id="t", is_starter=False)
    slots = slot_of(lineups(pd.concat([stints, later], ignore_index=True), actions))
    assert (slots["a"], slots["b"]) == (2, 9)


def test_a_side_without_eleven_starters_gets_no_slots():
    stints, actions = planted_matches(SHAPES[0], 2)
    assert set(lineups(stints[1:], actions)["match_id"]) == {"1"}
    assert lineups(stints[1:11], actions).empty
