"""Leviathan: each player's isolated effect on expected goals for and against."""

from football_dag.models.leviathan.model import Leviathan, fit
from football_dag.models.leviathan.penalties import Penalties

__all__ = ["Leviathan", "Penalties", "fit"]
