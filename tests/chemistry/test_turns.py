from collections import Counter, defaultdict
from itertools import combinations, groupby, pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from football_dag.models.chemistry.network import centrality
from football_dag.models.chemistry.turns import find_turns, joint_threat

COLUMNS = ["match_id", "period_id", "team_id", "player_id", "xt"]


def joint(rows):
    actions = pd.DataFrame(rows, columns=COLUMNS).assign(start_x=50.0, start_y=30.0)
    players = sorted({"unseen", *actions.player_id.dropna()})
    pairs = pd.DataFrame(
        [(match, *pair) for match in "123" for pair in combinations(players, 2)],
        columns=["match_id", "player_a_id", "player_b_id"],
    )
    pairs = joint_threat(find_turns(actions, actions.xt.to_numpy(float)), pairs)
    assert not pairs.jxt[pairs.links == 0].any()
    return {p[:3]: p[3:] for p in pairs[pairs.links > 0].itertuples(index=False)}


def slow_joint(rows):
    turns = [(who, np.nansum([r[-1] for r in run])) for who, run in groupby(rows, lambda r: r[:4])]
    counted, links = defaultdict(set), Counter()
    for i, ((first, _), (second, _)) in enumerate(pairwise(turns)):
        if first[:3] == second[:3] and first[3] and second[3]:
            pair = (first[0], *sorted([first[3], second[3]]))
            counted[pair] |= {i, i + 1}
            links[pair] += 1
    return {pair: (links[pair], sum(turns[i][1] for i in own)) for pair, own in counted.items()}


def test_a_one_two_counts_each_turn_once():
    moves = [("m", 1), ("m", 2), ("a", 4), ("m", 8), ("x", 16)]
    result = joint([("1", 1, "home", player, gain) for player, gain in moves])
    assert result == {("1", "a", "m"): (2, 15), ("1", "m", "x"): (1, 24)}


@pytest.mark.parametrize("between", [("1", 1, "away", "z", 0), ("1", 1, "home", None, 0)])
def test_an_opponent_or_an_unknown_player_breaks_the_link(between):
    assert joint([("1", 1, "home", "a", 1), between, ("1", 1, "home", "b", 1)]) == {}


PEOPLE = [
    ("home", "9"),
    ("home", "10"),
    ("home", "2"),
    ("home", None),
    ("away", "5"),
    ("away", "6"),
]
ACTIONS = st.tuples(
    st.sampled_from("12"),
    st.integers(1, 2),
    st.sampled_from(PEOPLE),
    st.sampled_from([np.nan, -1, 2, 5]),
)


@settings(max_examples=80)
@given(st.lists(ACTIONS, max_size=60))
def test_joint_threat_equals_the_obvious_loop(actions):
    rows = sorted(((m, p, *who, gain) for m, p, who, gain in actions), key=lambda row: row[:2])
    assert joint(rows) == slow_joint(rows)


def test_the_hub_of_a_star_is_the_most_central():
    pairs = pd.DataFrame(
        {"player_a_id": list("aaab"), "player_b_id": list("bcde"), "jxt": [1, 1, 1, -1]}
    )
    players = centrality(pairs).set_index("player_id")
    np.testing.assert_allclose(players.centrality, [1, *[3**-0.5] * 3, 0])
    assert players.jxt_share["a"] == 1
