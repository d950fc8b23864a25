from football_dag.models.got.lineups import lineups
from football_dag.models.got.season import match_shapes
from football_dag.models.got.touches import ACTION_COLUMNS
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    actions, stints = inputs.coded("actions", ACTION_COLUMNS), inputs.table("stints")
    stints = stints[stints["match_id"].isin(actions["match_id"].cat.categories)]
    spells = lineups(stints, actions, inputs.table("formations"))
    return {"got_lineups": spells, "got_formations": match_shapes(spells)}
