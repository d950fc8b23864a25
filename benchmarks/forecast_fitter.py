"""Time one side of the forecast benchmark, in that side's own environment.

Usage: forecast_fitter.py ours|penaltyblog FIXTURES.parquet
"""

import json
import sys
import time

import numpy as np
import pandas as pd

RUNS = 2
# The daily decay that penaltyblog's manual uses.
XI = 0.0018
# For a club that it has not seen, about which it can say nothing.
USUAL_CHANCES = [0.45, 0.25, 0.3]


def ours(fixtures):
    from football_dag.models.forecast import priors, scorelines, season, teams

    def work():
        last, chances = pd.DataFrame({"team_id": [], "net": []}), []
        for _, own in fixtures.groupby("season"):
            sides = pd.DataFrame(
                {
                    "match_id": own.match_id.repeat(2),
                    "team_id": own[teams.SIDES].to_numpy().ravel(),
                    "goals": own[["home_goals", "away_goals"]].to_numpy().ravel(),
                }
            )
            prior = priors.prior_belief(teams.teams_of(own), last, last[:0])
            walk = season.walk_forward(own, sides, prior, {})
            chances.append(season.forecast_table(walk)[scorelines.RESULTS])
            last = season.strength_table(walk).drop_duplicates("team_id", keep="last")
            last = last.assign(years_ago=1)
        return np.vstack(chances[1:]).tolist()

    return work


def penaltyblog(fixtures):
    from penaltyblog.models import DixonColesGoalModel

    def work():
        scored, chances = fixtures[fixtures.season > fixtures.season.min()], []
        for week, coming in scored.groupby(scored.kickoff.dt.to_period("W")):
            past = fixtures[fixtures.kickoff < week.start_time]
            weights = np.exp(-XI * (week.start_time - past.kickoff).dt.days)
            columns = (
                past.home_goals,
                past.away_goals,
                past.home_team_id,
                past.away_team_id,
                weights,
            )
            model = DixonColesGoalModel(*(np.array(column) for column in columns))
            model.fit()
            for teams in zip(coming.home_team_id, coming.away_team_id, strict=True):
                is_known = set(teams) <= set(model.teams)
                chances.append(model.predict(*teams).home_draw_away if is_known else USUAL_CHANCES)
        return chances

    return work


if __name__ == "__main__":
    work = {"ours": ours, "penaltyblog": penaltyblog}[sys.argv[1]](pd.read_parquet(sys.argv[2]))
    times = []
    for _ in range(RUNS):
        wall, cpu = time.perf_counter(), time.process_time()
        chances = work()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    print(json.dumps([*map(min, zip(*times, strict=True)), chances]))
