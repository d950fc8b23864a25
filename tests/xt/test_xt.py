import json

import numpy as np
import pandas as pd
import pytest
from scipy.interpolate import RegularGridInterpolator

import football_dag
from football_dag.errors import NotEnoughData, UserError
from football_dag.models import xt
from football_dag.models.xt.counting import count
from football_dag.models.xt.loops import cells_of
from football_dag.models.xt.surface import cell_centres
from football_dag.models.xt.validation import ends_in_goal
from football_dag.settings import read_settings

SHAPE = (16, 12)


def wander(attempts, seed):
    """Unconnected attempts, from anywhere."""
    rng = np.random.default_rng(seed)
    return attempts_from(rng.uniform(0, 105, attempts), rng.uniform(0, 68, attempts), rng)


def attempts_from(x, y, rng):
    """From a known chain, in which the ball drifts forwards and is shot near goal."""
    attempts = len(x)
    distance = np.hypot(105 - x, y - 34)
    is_shot = rng.random(attempts) < np.exp(-distance / 15)
    is_success = rng.random(attempts) < np.where(is_shot, 0.6 * np.exp(-distance / 9), 0.8)
    return pd.DataFrame(
        {
            "match_id": rng.integers(20, size=attempts),
            "type_name": np.where(is_shot, "shot", "pass"),
            "result_name": np.where(is_success, "success", "fail"),
            "start_x": x,
            "start_y": y,
            "end_x": (x + rng.normal(5, 12, attempts)).clip(0, 105),
            "end_y": (y + rng.normal(0, 12, attempts)).clip(0, 68),
        }
    )


def runs(number, seed, lost_between=0.2):
    """Runs of attempts by two teams in turn. Some balls are lost after a completed pass."""
    rng = np.random.default_rng(seed)
    run, x, y = np.arange(number), rng.uniform(0, 105, number), rng.uniform(0, 68, number)
    steps = []
    while len(run):
        steps.append(step := attempts_from(x, y, rng).assign(run=run))
        is_completed = (step.type_name == "pass") & (step.result_name == "success")
        kept = step[is_completed & (rng.random(len(step)) > lost_between)]
        run, x, y = (kept[column].to_numpy() for column in ("run", "end_x", "end_y"))
    actions = pd.concat(steps).sort_values("run", kind="stable", ignore_index=True)
    return actions.assign(
        match_id=actions.run * 20 // number,
        action_id=actions.index,
        period_id=1,
        team_id=actions.run % 2,
    )


def test_balls_lost_between_attempts_lower_the_surface_to_the_truth():
    unseen, seen = runs(300_000, 0), runs(200_000, 1)
    is_goal = (unseen.type_name == "shot") & (unseen.result_name == "success")
    band = (unseen.start_x // 35).clip(0, 2)
    truth = is_goal.groupby(unseen.run).transform("any").groupby(band).mean()

    def expected(actions):
        chances = xt.fit(actions).surface.at(unseen.start_x.to_numpy(), unseen.start_y.to_numpy())
        return pd.Series(chances).groupby(band).mean()

    np.testing.assert_allclose(expected(seen), truth, rtol=0.1, atol=2e-4)
    assert expected(seen.drop(columns="team_id"))[1] > 1.5 * truth[1]


def test_the_compiled_counts_are_those_of_grouping_by_run():
    actions = runs(3000, 2)
    cell = pd.Series(cells_of(actions.start_x.to_numpy(), actions.start_y.to_numpy(), SHAPE))
    is_shot = actions.type_name == "shot"
    outcome = cell.groupby(actions.run).shift(-1).fillna(192 + is_shot).astype(int)
    is_scored = (is_shot & (actions.result_name == "success")).groupby(actions.run).transform("any")
    counts = count(xt.open_play(actions), SHAPE)
    expected = np.bincount(cell * 194 + outcome, minlength=192 * 194)
    np.testing.assert_array_equal(counts.outcomes.sum(axis=0).ravel(), expected)
    np.testing.assert_array_equal(counts.scored.sum(axis=0), np.bincount(cell, is_scored, 192))


def test_the_order_of_the_rows_changes_nothing():
    actions = runs(5000, 3)
    shuffled = actions.sample(frac=1, random_state=0)
    np.testing.assert_array_equal(xt.fit(shuffled).surface.values, xt.fit(actions).surface.values)


def test_the_linear_system_equals_iterating_over_every_attempt():
    actions = wander(6000, 0)
    start, end = (
        (
            (actions[f"{place}_x"] * 16 // 105).clip(0, 15) * 12
            + (actions[f"{place}_y"] * 12 // 68).clip(0, 11)
        ).astype(int)
        for place in ("start", "end")
    )
    threat = np.zeros(192)
    for _ in range(120):
        worth = np.where(actions.type_name == "shot", 1, threat[end])
        worth *= actions.result_name == "success"
        threat = np.bincount(start, worth, 192) / np.bincount(start, minlength=192)
    fitted = xt.fit(actions, smooth=False).surface.values
    np.testing.assert_allclose(fitted.ravel(), threat, atol=1e-9)


def test_smoothing_brings_thin_data_nearer_the_truth():
    truth = xt.fit(wander(600_000, 1), smooth=False).surface.values
    thin = wander(8000, 2)
    smoothed, raw = (xt.fit(thin, smooth=s).surface.values - truth for s in (True, False))
    assert np.linalg.norm(smoothed) < 0.6 * np.linalg.norm(raw)


def test_set_pieces_and_placeholders_change_nothing():
    actions = wander(6000, 3)
    others = pd.concat(
        [
            actions.head(500).assign(type_name="shot_penalty", result_name="success"),
            actions.head(500).assign(type_name="corner_crossed"),
            actions.head(500).assign(type_name="pass", result_name="success", end_x=np.nan),
            actions.head(500).assign(start_y=np.nan),
        ]
    )
    surface = xt.fit(actions).surface
    np.testing.assert_array_equal(
        xt.fit(pd.concat([actions, others])).surface.values, surface.values
    )
    assert np.isnan(surface.rate(others)).all()


def test_a_completed_move_is_worth_its_interpolated_end_less_its_start():
    actions, surface = wander(2000, 4), xt.Surface(np.random.default_rng(0).random(SHAPE))
    xs, ys = map(np.unique, cell_centres(SHAPE))
    read = RegularGridInterpolator((xs, ys), surface.values)
    start, end = (
        read(
            actions[[f"{place}_x", f"{place}_y"]].to_numpy().clip([xs[0], ys[0]], [xs[-1], ys[-1]])
        )
        for place in ("start", "end")
    )
    is_completed = (actions.type_name == "pass") & (actions.result_name == "success")
    np.testing.assert_allclose(surface.rate(actions), np.where(is_completed, end - start, np.nan))


@pytest.mark.parametrize("attempts", [0, 300])
def test_too_few_goals_give_a_reason(attempts):
    with pytest.raises(NotEnoughData, match="open-play goals"):
        xt.fit(wander(attempts, 5))


def test_a_run_of_moves_is_scored_only_if_it_is_unbroken():
    actions = wander(6, 0).assign(
        match_id=1,
        period_id=[1, 1, 1, 2, 2, 2],
        team_id=list("abbbbb"),
        type_name=["pass", "pass", "pass", "pass", "shot", "pass"],
        result_name="success",
    )
    assert ends_in_goal(xt.open_play(actions)).tolist() == [0, 0, 0, 1, 1, 0]


def test_an_own_grid_is_used_and_editing_its_file_rebuilds(tiny_lake):
    (tiny_lake.root / "settings.toml").write_text('[xt]\ngrid = "grid.json"\n')
    for left_corner in (0.3, 0.4):
        (tiny_lake.root / "grid.json").write_text(
            json.dumps([[0, 0.1, left_corner], [0, 0.1, 0.2]])
        )
        football_dag.build(tiny_lake, select=["xt_grid"])
        grid = tiny_lake.table("xt_grid").set_index(["x_bin", "y_bin"]).xt
        assert (len(grid), grid[2, 0], grid[2, 1]) == (6, 0.2, left_corner)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "grid.json cannot be read"),
        ("0.1;0.2", "grid.json cannot be read"),
        ("null", "list of rows"),
        ("[[0, 0.1], [0]]", "one length"),
        ("[[0, 7], [0, 0.1]]", "less than or equal to 1"),
        ("[[0.3, 0], [0.3, 0]]", "from own goal"),
        ("[[0, 0], [0.1, 0.1], [0.3, 0.3]]", "pitch's length"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "settings.toml").write_text('[xt]\ngrid = "grid.json"\n')
    if text:
        (tmp_path / "grid.json").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_settings(tmp_path / "settings.toml")
