"""The lake's league-seasons as Dagster partitions."""

from collections.abc import Collection
from itertools import groupby

import dagster as dg

from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason

# Dagster copies the pairs to every edge of the graph: half a million of them take gigabytes.
_MOST_PAIRS = 4000


class Partitions:
    """The league-seasons that were in the lake when the definitions loaded."""

    def __init__(self, lake: Lake, default_per_run: int = 0) -> None:
        # The most league-seasons in one run; 0 means no limit.
        self.per_run = lake.settings.operations.league_seasons_per_run or default_per_run
        # In this order every pool is one unbroken range, which one run can take.
        self.league_seasons = sorted(lake.league_seasons(), key=lambda each: (each.pool, each))
        self.keys = [each.key for each in self.league_seasons]
        self.definition = dg.StaticPartitionsDefinition(self.keys)

    def to_pools(self) -> dg.PartitionMapping:
        """Each league-season feeds its own pool and the later pools of its series.

        In a large lake, Dagster is only told that any may feed any. The same tables are rebuilt,
        since the lake's receipts decide that.
        """
        by_pool = groupby(self.league_seasons, lambda each: each.pool)
        keys = {pool: [each.key for each in members] for pool, members in by_pool}
        fed = {
            up: [key for down in keys if up == down or up.precedes(down) for key in keys[down]]
            for up in keys
        }
        if sum(len(keys[pool]) * len(fed[pool]) for pool in keys) > _MOST_PAIRS:
            return dg.AllPartitionMapping()
        return dg.StaticPartitionMapping({each.key: fed[each.pool] for each in self.league_seasons})

    def ranges(
        self, wanted: Collection[LeagueSeason], *, longest: int = 0, by_pool: bool = False
    ) -> list[list[LeagueSeason]]:
        """The wanted league-seasons as unbroken ranges: of at most `longest`, or pool by pool."""
        stretches = groupby(
            self.league_seasons, lambda each: (each in wanted, each.pool if by_pool else None)
        )
        whole = [list(stretch) for (is_wanted, _), stretch in stretches if is_wanted]
        if not longest:
            return whole
        return [each[i : i + longest] for each in whole for i in range(0, len(each), longest)]
