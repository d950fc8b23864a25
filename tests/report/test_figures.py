"""The pitch, the placing of players, and the pictures."""

import struct
from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from football_dag.lake import schema
from football_dag.reports.content.layout import ROOM_ACROSS, ROOM_ALONG, placed, short_names
from football_dag.reports.figures.markings import markings
from football_dag.reports.pictures import key_figure

MODEL_TABLES = [
    "xt_grid",
    "jxt_pairs",
    "chemistry_predictions",
    "shot_xg",
    "leviathan_ratings",
    "xpar",
    "hawkes_branching",
    "got_players",
    "pass_forecasts",
]
PLAYERS = st.tuples(
    st.none() | st.floats(0, 105), st.floats(0, 68), st.sampled_from(["GK", "DF", "MF", "FW", None])
)


def size_of(picture):
    assert picture.startswith(b"\x89PNG")
    return struct.unpack(">II", picture[16:24])


def eleven_of(players):
    return pd.DataFrame(players, columns=["x", "y", "position"]).assign(name="A", team=1)


def test_the_penalty_arc_meets_the_edge_of_the_area():
    arc = pd.DataFrame(markings()).query("line == 4")
    assert arc["x"].iloc[[0, -1]].tolist() == [16.5, 16.5]
    assert arc["x"].max() == pytest.approx(11 + 9.15)


@settings(max_examples=40)
@given(st.lists(PLAYERS, min_size=1, max_size=11))
def test_no_two_players_of_an_eleven_collide(players):
    nodes = placed(eleven_of(players), ["team"])
    assert nodes["x"].between(0, 105).all() and nodes["y"].between(0, 68).all()
    for a, b in combinations(nodes.itertuples(), 2):
        assert abs(a.x - b.x) >= ROOM_ALONG or abs(a.y - b.y) >= ROOM_ACROSS


def test_players_with_room_stay_put_and_those_without_a_place_stand_in_lines():
    nodes = placed(eleven_of([(71, 10, "FW"), (None, None, "GK"), (None, None, "DF")]), ["team"], 1)
    assert nodes[["x", "y"]].to_numpy().tolist() == [[71, 10], [9, 34], [31, 34]]


def test_short_names_stay_distinct_within_an_eleven():
    names = ["K. De Bruyne", "Bernardo Silva", "Edwin van der Sar", "D. Silva", "Vinícius Júnior"]
    labels = short_names(pd.DataFrame({"name": names, "team": 1}), ["team"])
    assert labels.tolist() == [
        "De Bruyne",
        "B. Silva",
        "van der Sar",
        "D. Silva",
        "Vinícius Júnior",
    ]


def test_each_model_has_a_key_figure_and_other_tables_have_none(demo_lake):
    lake = demo_lake()
    season = lake.league_seasons()[-1]
    pictures = {table: key_figure(lake, table, season) for table in schema.stored_tables()}
    assert all(min(size_of(pictures[table])) > 250 for table in MODEL_TABLES)
    assert pictures["actions"] is None


def test_a_table_with_no_rows_has_no_picture(built_tiny_lake):
    assert built_tiny_lake.table("got_players").empty
    assert key_figure(built_tiny_lake, "got_players", built_tiny_lake.league_seasons()[0]) is None
