"""The last asset of the graph: the site, in the lake's `report` folder."""

from football_dag.lake.lake import Lake
from football_dag.reports.site import write_site


def run(lake: Lake) -> None:
    write_site(lake, lake.root / "report")
