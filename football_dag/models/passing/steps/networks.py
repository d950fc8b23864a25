"""Network measures of each side's passing, by match and by season."""

from football_dag.models.passing import networks
from football_dag.models.passing.steps.reading import read_season
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    season = read_season(inputs)
    match_players, match_teams = networks.by_match(season)
    players, teams = networks.by_season(season)
    return {
        "pass_network_players": players,
        "pass_network_teams": teams,
        "pass_network_match_players": match_players,
        "pass_network_match_teams": match_teams,
    }
