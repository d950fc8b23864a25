"""Action values: what each action did to the chances of scoring and of conceding."""

from football_dag.models.action_values.model import Rating, rate, rate_together
from football_dag.models.action_values.play import Play

__all__ = ["Play", "Rating", "rate", "rate_together"]
