"""The chemistry predictor of a pool, its held-out predictions and its scores."""

import json
from dataclasses import asdict

import pandas as pd

from football_dag.models.chemistry.study import study
from football_dag.models.chemistry.validation import score
from football_dag.pipeline.inputs import Inputs, Outputs


def run(inputs: Inputs) -> Outputs:
    settings = inputs.settings.chemistry
    zones, observed = inputs.table("profile_zones"), inputs.table("jxt_alternate")
    result = study(zones, observed, settings.interval)
    stored = {
        "booster": result.predictor.to_bytes(),
        "spread": json.dumps(asdict(result.spread)),
        "training_pairs": len(result.clean),
    }
    return {
        "chemistry_predictions": result.predictions(settings.interval_minutes),
        "chemistry_predictor": pd.DataFrame([stored]),
        "chemistry_scores": score(result),
    }
