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


def test_the_world_cups_best_carrier_stands_far_above_the_rest(real_lake):
    players = real_lake("statsbomb", ["player_xt"]).table("player_xt", season="2022")
    best, second = players.query("minutes >= 250").carry_xt_p90.nlargest(2)
    assert f"{best:.2f} per 90" in PAGE
    assert best > 1.5 * second
    assert not players.has_inferred_carries.any()


def test_a_players_rate_repeats_in_his_other_matches(real_lake):
    query = """
        with moves as (
            select match_id, player_id, sum(xt) as xt, sum(end_x - start_x) as metres
            from action_xt inner join actions using (match_id, action_id) group by all
        ),
        played as (
            select match_id, player_id, sum(end_minute - start_minute) as spell
            from stints where position != 'GK' group by all
        )
        select player_id, round % 2 as half,
            sum(xt) / sum(spell) as xt, sum(metres) / sum(spell) as metres
        from played left join moves using (match_id, player_id) inner join matches using (match_id)
        group by all having sum(spell) >= 450
    """
    lake = real_lake("wyscout", ["action_xt", "stints", "matches"])
    rates = lake.sql(query, within=lake.league_seasons(season="2017-18"))
    even, odd = (half.set_index("player_id") for _, half in rates.groupby("half"))
    xt, metres = (even[column].corr(odd[column]) for column in ("xt", "metres"))
    said = re.search(r"correlates at (\S+) .*? gained at (0\.\d+)", PAGE, re.S).groups()
    assert [xt, metres] == pytest.approx(list(map(float, said)), abs=0.01)
