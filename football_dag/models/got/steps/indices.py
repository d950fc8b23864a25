import pandas as pd

from football_dag.models.got.league import rate_league
from football_dag.models.got.steps.reading import read_actions
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    min_minutes = inputs.settings.got.min_minutes
    league = rate_league(
        read_actions(inputs),
        inputs.table("got_lineups"),
        dict(inputs.table("players", ["player_id", "player_name"]).to_numpy()),
        min_minutes,
    )
    teams = league.teams
    if len(teams):
        teams = teams.merge(inputs.table("got_standings"), how="left")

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
    }
