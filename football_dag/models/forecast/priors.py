"""What is believed of the teams before a season's first match."""

import numpy as np
import pandas as pd

from football_dag.models.forecast.belief import GOAL_LEVEL, HOME, Belief, Terms

# Pairs are of play and conversion. The first is how much the teams of a league differ.
SPREAD = np.array([0.23, 0.12])
# How much of a team's distance from the average is left after a year away, or a summer.
KEPT = np.array([0.9, 0.88])
PROMOTED, PROMOTED_SD = np.array([-0.09, -0.06]), np.array([0.11, 0.1])
# The goal level, the play level and the home edge: where they start, and how unsure that is.
LEAGUE, LEAGUE_SD = np.array([np.log(1.3), 0, 0.13]), np.array([0.1, 0.2, 0.03])
HOME_KEPT, CARRIED_LEVEL_SD, CONVERSION_SD = 0.6, 0.05, 0.08
# After a cup or a missing season, a newcomer is only a little weaker, and could be anything.
FEWEST_LEAGUE_MATCHES = 10


def flat_belief(teams: int) -> Belief:
    """With no earlier season, every team is average, and little is sure."""
    covariance = Terms(teams).covariance(LEAGUE_SD, np.tile(SPREAD, (teams, 1)))
    return Belief(np.r_[LEAGUE, np.zeros(4 * teams)], covariance)


def prior_belief(teams: pd.Index, last: pd.DataFrame, elsewhere: pd.DataFrame) -> Belief:
    """`last` and `elsewhere` hold teams' last rows of `team_strength`, with their `years_ago`.

    `last` is of this competition. A team that is new to it was promoted, unless `elsewhere` shows
    that it struggled in another league, and so has come down.
    """
    if last.empty:
        return flat_belief(len(teams))
    latest = last.loc[last.kickoff.idxmax()]
    league, league_sd = LEAGUE.copy(), LEAGUE_SD.copy()
    league[GOAL_LEVEL], league_sd[GOAL_LEVEL] = np.log(latest.league_goals), CARRIED_LEVEL_SD
    league[HOME] += HOME_KEPT**latest.years_ago * (np.log(latest.home_edge) / 2 - league[HOME])

    is_relegated = teams.isin(elsewhere.team_id[elsewhere.net < 0])
    mean = np.where(is_relegated, -1, 1)[:, None, None] * np.outer(PROMOTED, [1, 1])
    sd = np.tile(PROMOTED_SD, (len(teams), 1))
    if latest.years_ago > 1 or last["round"].median() < FEWEST_LEAGUE_MATCHES:
        mean, sd = mean / 2, np.tile(SPREAD, (len(teams), 1))

    known = last[last.team_id.isin(teams)]
    rows, kept = teams.get_indexer(known.team_id), KEPT ** known[["years_ago"]].to_numpy(float)
    mean[rows] = kept[..., None] * _terms(known)
    doubt = np.column_stack([known.play_sd, np.full(len(known), CONVERSION_SD)])
    sd[rows] = np.sqrt((kept * doubt) ** 2 + (1 - kept**2) * SPREAD**2)
    return Belief(np.r_[league, mean.ravel()], Terms(len(teams)).covariance(league_sd, sd))


def _terms(strength: pd.DataFrame) -> np.ndarray:
    """[team, play or conversion, attack or defence]."""
    whole = strength[["attack", "defence"]].div(strength.league_goals, axis=0).to_numpy(float)
    conversion = strength[["attack_conversion", "defence_conversion"]].to_numpy(float)
    return np.log(np.stack([whole / conversion, conversion], axis=1)) * [1, -1]
