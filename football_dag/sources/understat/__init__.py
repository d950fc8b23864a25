"""Understat's league and match JSON, which enter the lake as plain tables."""

import re

from football_dag.sources.delivery import AddOptions, Bundle, Delivery
from football_dag.sources.openings import openings

EXPECTED = "Understat: the JSON of matches (rosters and shots), and optionally of their league."
OPENING = re.compile(rb'"(h_a|short_title|xGChain)"\s*:')


def deliveries(bundle: Bundle, options: AddOptions) -> list[Delivery]:
    places = [place for place, opening in openings(bundle, ".json") if OPENING.search(opening)]
    if not places:
        return []

    from football_dag.sources.understat.documents import read_documents

    return read_documents(places, bundle, options)
