"""The threat surface of a league-season, and the worth of each completed move."""

import numpy as np

from football_dag.errors import NotEnoughData
from football_dag.models import xt
from football_dag.models.scoring import score_frame
from football_dag.models.xt.steps.reading import read_actions
from football_dag.models.xt.validation import score
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    settings = inputs.settings.xt
    actions = read_actions(inputs, "action_id")
    play = xt.open_play(actions)
    if settings.grid:
        surface = xt.Surface.from_rows(settings.grid)
        scores = "the surface comes from the setting xt.grid, so nothing was fitted"
    else:
        shape = (settings.x_bins, settings.y_bins)
        surface = xt.fit(play, shape).surface
        try:
            scores = score_frame(score(play, shape, inputs.seed))
        except NotEnoughData:
            scores = "there are too few goals to hold matches out"
    rated = actions[["match_id", "action_id"]].assign(xt=surface.rate(play))
    moves = rated.take(np.flatnonzero(play.is_completed))
    return {"xt_grid": surface.to_frame(), "action_xt": moves, "xt_scores": scores}
