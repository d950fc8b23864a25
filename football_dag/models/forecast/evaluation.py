"""Forecasts against simpler ones and the bookmakers', by ranked probability score."""

import numpy as np
import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models.forecast.priors import flat_belief
from football_dag.models.forecast.scorelines import RESULTS, ranked_probability_score
from football_dag.models.forecast.season import forecast_table, walk_forward
from football_dag.models.forecast.teams import teams_of
from football_dag.models.scoring import paired_score, score_frame

MIN_MATCHES = 10
PROTOCOL = "every match, from earlier days"
RESULTS_ALONE, CLOSING_ODDS = "team ratings from results alone", "closing odds"


def from_results_alone(fixtures: pd.DataFrame, sides: pd.DataFrame) -> pd.DataFrame:
    """The same filter on nothing but goals, which is a Dixon-Coles model whose ratings drift."""
    prior = flat_belief(len(teams_of(fixtures)))
    return forecast_table(
        walk_forward(fixtures, sides[["match_id", "team_id", "goals"]], prior, {})
    )


def evaluate(
    forecasts: pd.DataFrame, sides: pd.DataFrame, baselines: dict[str, pd.DataFrame], seed: int = 0
) -> pd.DataFrame:
    """Each baseline has `match_id` and the three chances, and is met on the matches that it has."""
    goals = sides.set_index(["match_id", "team_id"]).goals
    played = forecasts[forecasts.match_id.isin(sides.match_id)]
    home, away = (
        goals.reindex(pd.MultiIndex.from_frame(played[["match_id", f"{side}_team_id"]])).to_numpy()
        for side in ("home", "away")
    )
    played = played.assign(lead=home - away).sort_values(["kickoff", "home_team_name"])
    scores = []
    for name, baseline in baselines.items():
        both = played.merge(baseline[["match_id", *RESULTS]], on="match_id", suffixes=("_ours", ""))
        if len(both) >= MIN_MATCHES:
            score = paired_score(
                "forecast",
                PROTOCOL,
                "ranked probability score",
                name,
                losses=ranked_probability_score(both.filter(like="_ours"), both.lead),
                baseline_losses=ranked_probability_score(both[RESULTS], both.lead),
                groups=np.arange(len(both)),
                seed=seed,
            )
            scores.append(score)
    if not scores:
        raise NotEnoughData(f"fewer than {MIN_MATCHES} matches have been played")
    return score_frame(scores)
