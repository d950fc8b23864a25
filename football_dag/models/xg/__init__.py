"""Expected goals, and what shooters and keepers add to them."""

from football_dag.models.xg.model import ExpectedGoals, fit, share_within_attack
from football_dag.models.xg.skill import Skills, fit_skills

__all__ = ["ExpectedGoals", "Skills", "fit", "fit_skills", "share_within_attack"]
