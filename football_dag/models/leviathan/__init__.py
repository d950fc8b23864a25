"""Leviathan: each player's isolated effect on expected goals for and against."""

from football_dag.models.leviathan.model import Leviathan, Regression, fit
from football_dag.models.leviathan.penalties import Penalties
from football_dag.models.leviathan.prior import Prior, expect

__all__ = ["Leviathan", "Penalties", "Prior", "Regression", "expect", "fit"]
