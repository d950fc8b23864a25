"""The charts for a notebook hold the report's figures, and stand being changed."""

import altair as alt
import pytest
import vl_convert

import football_dag
from football_dag import charts
from football_dag.errors import UserError


@pytest.fixture(scope="module")
def lake(demo_lake):
    return demo_lake()


@pytest.fixture(scope="module")
def scorer(lake):
    return lake.sql("from player_stats order by season desc, goals desc, player_id").iloc[0]


def drawn(chart):
    return vl_convert.vegalite_to_svg(chart.to_dict())


def test_a_shot_map_agrees_with_the_statistics_and_can_be_filtered(lake, scorer):
    chart = charts.shot_map(lake, scorer.player_name.lower(), colour="#123456")
    shots = chart.data
    totals = [len(shots), shots.is_goal.sum(), shots.xg.sum()]
    assert totals == pytest.approx([scorer.shots, scorer.goals, scorer.xg])
    goals = chart.transform_filter("datum.is_goal")
    marks = [drawn(each).count('fill="#123456"') for each in (chart, goals)]
    assert marks[0] - marks[1] == scorer.shots - scorer.goals > 0


@pytest.mark.parametrize("conceded", [False, True])
def test_zones_add_up_to_the_teams_threat(lake, scorer, conceded):
    zones = charts.zones(lake, scorer.team_name, conceded=conceded).data
    query = "from team_threat_zones where team_id = ? and season = ?"
    table = lake.sql(query, [scorer.team_id, scorer.season])
    expected = table["conceded_xt_p90" if conceded else "created_xt_p90"]
    assert sorted(zones.value) == pytest.approx(sorted(expected), abs=1e-6)
    assert (zones.x2.max(), zones.y2.max()) == pytest.approx((105, 68))


def test_a_network_rests_on_the_chosen_matches(lake, scorer):
    whole, last = (charts.network(lake, scorer.team_name, last=n).data for n in (None, 1))
    assert len({*whole.source, *whole.target}) == 11
    assert last.shared_minutes.max() < 110 < whole.shared_minutes.max()
    chemistry = charts.network(lake, scorer.team_name, by="chemistry").data
    pairs = lake.table("jxt_pairs", scorer.league, scorer.season)
    pairs = pairs.set_index(["player_a_id", "player_b_id"]).jxt_p90
    expected = pairs[list(zip(chemistry.source, chemistry.target, strict=True))]
    assert chemistry.value.tolist() == pytest.approx(expected.tolist(), abs=1e-6)


def test_every_chart_displays_and_joins_the_others(lake, scorer):
    player, team = scorer.player_name, scorer.team_name
    shots = charts.shot_map(lake, player)
    labels = alt.Chart(shots.data).mark_text(text="mine").encode(x="y:Q", y="x:Q")
    networks = (charts.network(lake, team, colour=colour) for colour in ("#111111", "#222222"))
    page = (shots + labels | charts.percentiles(lake, player)) & alt.hconcat(
        charts.zones(lake, team), *networks
    )
    assert "text/html" in page._repr_mimebundle_()
    svg = drawn(page.configure_title(color="#333333"))
    shown = [player, ">mine<", "Non-penalty xG", "create threat", "#111111", "#222222", "#333333"]
    assert [each for each in shown if each not in svg] == []


def test_what_cannot_be_drawn_says_why(lake, scorer):
    keeper = lake.sql("from player_stats where role = 'goalkeeper'").player_name[0]
    with pytest.raises(UserError, match="took no shot"):
        charts.shot_map(lake, keeper)
    with pytest.raises(UserError, match="by passes or by chemistry"):
        charts.network(lake, scorer.team_name, by="luck")
    with pytest.raises(UserError, match="no match since 1 January 2099"):
        charts.zones(lake, scorer.team_name, since="2099-01-01")


def test_a_lake_that_is_partly_built_draws_what_it_can(tiny_files, tmp_path):
    football_dag.add(tmp_path, tiny_files)
    football_dag.build(tmp_path, select=["shots", "stints", "teams"])
    shot = football_dag.Lake(tmp_path).table("shots").iloc[0]
    assert shot.player_name in drawn(charts.shot_map(tmp_path, shot.player_id))
    with pytest.raises(UserError, match=r"no action_xt .* `football-dag build`"):
        charts.zones(tmp_path, shot.team_name)
