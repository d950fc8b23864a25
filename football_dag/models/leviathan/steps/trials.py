"""Score Leviathan against its baselines, each with the same seasons behind it."""

import pandas as pd

from football_dag.errors import NotEnoughData
from football_dag.models import leviathan
from football_dag.models.leviathan import evaluation
from football_dag.models.leviathan.steps.reading import Pool
from football_dag.models.scoring import Score, score_frame
from football_dag.pipeline.inputs import Inputs, Outputs

REGULARS = """
select player_id, net as chained_net, raw_xg_for_p90 - raw_xg_against_p90 as raw_net
from leviathan_ratings
where minutes >= 900
qualify row_number() over (partition by player_id order by minutes desc, league) = 1
order by player_id
"""
NEXT_SEASON = "each season's ratings, scored on the next, for all seasons so far"
# The baseline of team ratings has no players to share with, and a penalty that suits it.
TEAM_PENALTIES = leviathan.Penalties(strength=8, club=1)


def run(inputs: Inputs) -> Outputs:
    pool = Pool(inputs)
    states = {
        name: inputs.carried(name) for name in ("leviathan_state", "plain_state", "team_only_state")
    }
    regulars = inputs.sql(REGULARS)
    regulars["separate_net"] = regulars["chained_net"]
    if not states["leviathan_state"].empty:
        prior = pool.prior(pool.segments, is_chained=False)
        separate = pool.fit(leviathan.Regression(pool.segments), prior=prior)
        regulars["separate_net"] = regulars["player_id"].map(
            separate.ratings().set_index("id")["net"]
        )
    scores = evaluation.score_stability(regulars, inputs.carried("regular_nets"))

    trials: pd.DataFrame | str = "there is no earlier season to take ratings from"
    if not (last := inputs.earlier("leviathan_ratings", latest=True)).empty:
        frozen = last.groupby("player_id").agg({"net": "first", "minutes": "sum"})
        plain = states["plain_state"].query("kind == 'player'").pivot(index="id", columns="side")
        frozen["plain_net"] = plain["effect", "attack"] - plain["effect", "defence"]
        trials = evaluation.lineup_trials(frozen, pool.segments, pool.appearances)
        so_far = pd.concat([inputs.earlier("lineup_trials"), trials], join="inner")
        scores += evaluation.score_lineups(so_far, NEXT_SEASON)
        trials = trials.merge(pool.segments[["league", "season", "match_id"]].drop_duplicates())

    midpoint: pd.DataFrame | str
    try:
        midpoint, later_scores = _from_the_midpoint(pool, states)
        scores += later_scores
    except NotEnoughData as shortage:
        midpoint = f"in the first half of the season, {shortage}"
    teams = _without_players(pool.segments, states["team_only_state"], "club")
    return {
        "leviathan_scores": score_frame(scores) if scores else midpoint,
        "midpoint_ratings": midpoint,
        "lineup_trials": trials,
        "team_only_state": teams.state,
        "regular_nets": regulars,
    }


def _without_players(
    segments: pd.DataFrame, previous: pd.DataFrame, *kinds: str
) -> leviathan.Leviathan:
    # A baseline need not hold the score equal, and forecasts better without it.
    level = segments.assign(home_score=0, away_score=0)
    return leviathan.fit(level, (), previous, TEAM_PENALTIES, kinds)


def _from_the_midpoint(
    pool: Pool, states: dict[str, pd.DataFrame]
) -> tuple[pd.DataFrame, list[Score]]:
    earlier, later = evaluation.split_at_midpoint(pool.segments)
    regression = leviathan.Regression(earlier)
    plain = pool.fit(regression, states["plain_state"])
    if later.empty:
        raise NotEnoughData("there are all the matches, and none is left to score on")
    model = pool.fit(regression, states["leviathan_state"], pool.prior(earlier))
    baselines = {
        "context alone": _without_players(earlier, states["team_only_state"]),
        "team ratings": _without_players(earlier, states["team_only_state"], "club"),
    }
    frozen = model.ratings().set_index("id").rename_axis("player_id")
    frozen["plain_net"] = plain.ratings().set_index("id")["net"]
    trials = evaluation.lineup_trials(frozen, later, pool.appearances)
    scores = [
        *evaluation.score_lineups(trials, evaluation.FORECAST_PROTOCOL),
        *evaluation.score_forecasts(model, baselines, later),
    ]
    dates = earlier.groupby(["league", "season"], as_index=False).agg(frozen_at=("kickoff", "max"))
    players = pool.appearances[["league", "season", "player_id"]].drop_duplicates()
    return players.merge(dates).merge(frozen.reset_index()), scores
