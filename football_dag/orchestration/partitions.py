"""The lake's league-seasons as Dagster partitions."""

from collections.abc import Collection
from itertools import groupby

import dagster as dg

from football_dag.lake.partitions import LeagueSeason

# Half a million pairs would make the definitions too large for Dagster's messages.
_MOST_PAIRS = 50_000
_RANGE_START = "dagster/asset_partition_range_start"
_RANGE_END = "dagster/asset_partition_range_end"


class Partitions:
    """The league-seasons that were in the lake when the definitions loaded."""

    def __init__(self, league_seasons: list[LeagueSeason], per_run: int = 0) -> None:
        self.per_run = per_run  # the most league-seasons in one run; 0 means no limit
        # In this order every pool is one unbroken range, and follows those that it draws on.
        self.league_seasons = sorted(league_seasons, key=lambda each: (each.pool, each))
        self.keys = [each.key for each in self.league_seasons]
        self.definition = dg.StaticPartitionsDefinition(self.keys)

    def to_pools(self) -> dg.PartitionMapping:
        """Each league-season feeds its own pool and the later pools of its series."""
        by_pool = groupby(self.league_seasons, lambda each: each.pool)
        keys = {pool: [each.key for each in members] for pool, members in by_pool}
        fed = {
            up: [key for down in keys if up == down or up.precedes(down) for key in keys[down]]
            for up in keys
        }
        if sum(len(keys[pool]) * len(fed[pool]) for pool in keys) > _MOST_PAIRS:
            return dg.AllPartitionMapping()
        return dg.StaticPartitionMapping({each.key: fed[each.pool] for each in self.league_seasons})

    def ranges(self, wanted: Collection[LeagueSeason]) -> list[list[LeagueSeason]]:
        """The wanted league-seasons as unbroken ranges, each of which one run can take."""
        stretches = groupby(self.league_seasons, lambda each: each in wanted)
        whole = [list(stretch) for is_wanted, stretch in stretches if is_wanted]
        size = self.per_run or len(self.keys)
        return [each[i : i + size] for each in whole for i in range(0, len(each), size)]

    def backfill_policy(self) -> dg.BackfillPolicy:
        policy = dg.BackfillPolicy
        return policy.multi_run(self.per_run) if self.per_run else policy.single_run()


def run_tags(stretch: list[LeagueSeason]) -> dict[str, str]:
    """What aims a run at a range of partitions, and shows its leagues in the list of runs."""
    tags = {
        "league": ", ".join(sorted({each.league for each in stretch})),
        "season": ", ".join(sorted({each.season for each in stretch})),
    }
    if len(stretch) == 1:
        return tags | {"dagster/partition": stretch[0].key}
    return tags | {_RANGE_START: stretch[0].key, _RANGE_END: stretch[-1].key}
