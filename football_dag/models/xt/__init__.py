"""Expected threat: the chance that the ball, from here, is scored before it is lost."""

from football_dag.models.xt.chain import Fit, fit
from football_dag.models.xt.play import OpenPlay, open_play
from football_dag.models.xt.surface import Surface

__all__ = ["Fit", "OpenPlay", "Surface", "fit", "open_play"]
