"""The manual's table of accuracy, against what the build measures."""

import re

import pytest

from tests.support import CHECKOUT

PAGE = (CHECKOUT / "docs/models/expected-threat.md").read_text(encoding="utf-8")
BASELINES = ["distance and angle", "each cell's own rate", "the plain chain"]


def stated(row):
    return [
        float(cell) for cell in re.findall(r"0\.\d+", re.search(rf"^\| {row} .*", PAGE, re.M)[0])
    ]


@pytest.mark.parametrize(
    ("source", "league", "season", "row"),
    [
        ("wyscout", "england", "2017-18", "England"),
        ("wyscout", "france", "2017-18", "France"),
        ("wyscout", "germany", "2017-18", "Germany"),
        ("wyscout", "italy", "2017-18", "Italy"),
        ("wyscout", "spain", "2017-18", "Spain"),
        ("statsbomb", "world-cup", "2022", "World Cup"),
        ("statsbomb", "women", "2020-21", "Women's Super League"),
    ],
)
def test_the_stated_log_losses_are_the_measured_ones(real_lake, source, league, season, row):
    scores = (
        real_lake(source, ["xt_scores"]).table("xt_scores", league, season).set_index("baseline")
    )
    measured = [scores.value.iloc[0], *scores.baseline_value[BASELINES]]
    assert measured == pytest.approx(stated(row), abs=3e-5)
    assert scores.value.iloc[0] < 1.003 * scores.baseline_value.min()
    if source == "wyscout":
        assert scores.value.iloc[0] < scores.baseline_value["distance and angle"]
