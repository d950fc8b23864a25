from football_dag.models.got.lineups import lineups
from football_dag.models.got.season import match_shapes
from football_dag.models.got.steps.reading import read_actions
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    stints = inputs.sql("select * from stints where match_id in (select match_id from actions)")
    spells = lineups(stints, read_actions(inputs), inputs.table("formations"))
    return {"got_lineups": spells, "got_formations": match_shapes(spells)}
