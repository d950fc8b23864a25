from football_dag.models.got import validation
from football_dag.models.got.season import team_seasons
from football_dag.models.got.steps.reading import read_actions
from football_dag.models.scoring import score_frame
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    actions, lineups = read_actions(inputs), inputs.table("got_lineups")
    min_minutes, seed = inputs.settings.got.min_minutes, inputs.seed
    opening_xt = inputs.table("got_opening_xt").set_index(["match_id", "player_id"])["xt"].to_dict()
    halves = list(validation.split_teams(team_seasons(actions, lineups), min_minutes))
    players = validation.split_players(halves, opening_xt, min_minutes)
    scores = [
        *validation.likelihood_scores(halves, seed),
        *validation.reliability_scores(players, seed),
        *validation.standing_scores(inputs.table("got_teams"), seed),
        *validation.slot_scores(lineups, inputs.table("stints"), actions, seed),
    ]
    return {"threat_scores": score_frame(scores)}
