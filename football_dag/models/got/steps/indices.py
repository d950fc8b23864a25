import numpy as np
import pandas as pd

from football_dag.models.got import validation
from football_dag.models.got.league import rate_league
from football_dag.models.got.touches import ACTION_COLUMNS
from football_dag.models.scoring import score_frame
from football_dag.models.xt import Surface
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    min_minutes, seed = inputs.settings.got.min_minutes, inputs.seed
    actions = inputs.coded("actions", [*ACTION_COLUMNS, "result_name", "end_x", "end_y"])
    lineups, grid = inputs.table("got_lineups"), inputs.table("xt_grid")
    names = dict(inputs.connection.sql("select player_id, player_name from players").fetchall())
    league = rate_league(actions, lineups, names, min_minutes)
    teams = league.teams
    if len(teams):
        teams = teams.merge(inputs.table("got_standings"), how="left")

    gains = Surface.from_frame(grid).rate(actions) if len(grid) else np.zeros(len(actions))
    opening_xt = validation.opening_xt(actions, gains, league.seasons)
    halves = list(validation.split_teams(league.seasons, min_minutes))
    players = validation.split_players(halves, opening_xt, min_minutes)
    scores = [
        *validation.likelihood_scores(halves, seed),
        *validation.reliability_scores(players, seed),
        *validation.standing_scores(teams, seed),
    ]
    if not lineups["is_inferred"].all():
        scores += validation.slot_scores(lineups, inputs.table("stints"), actions, seed)

    def or_reason(table: pd.DataFrame, who: str, where: str = "shape") -> pd.DataFrame | str:
        reason = f"no {who} has the {min_minutes:g} minutes that this needs in one {where}"
        return table if len(table) else reason

    return {
        "got_teams": or_reason(teams, "team"),
        "got_slots": or_reason(league.slots, "team"),
        "hawkes_branching": or_reason(league.branching, "team"),
        "got_circuits": or_reason(league.circuits, "team"),
        "got_players": or_reason(league.players, "player", "place"),
        "got_unrated_teams": league.unrated_teams,
        "got_unrated_players": league.unrated_players,
        "threat_scores": score_frame(scores),
    }
