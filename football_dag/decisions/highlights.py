"""The few rows that are worth reading at the end of a build."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from football_dag.lake.lake import Lake
from football_dag.lake.partitions import LeagueSeason

_MATCHES = """
    select
        count(*) filter (status in ('ok', 'warning')) as used,
        count(*) filter (status = 'warning') as "with a warning",
        count(*) filter (status = 'excluded') as "set aside",
        count(*) filter (status = 'not_played') as "not played"
    from match_quality
"""
_RATED = "select distinct concat_ws('/', source, league, season) from stints"
_LEADERS = {
    "Expected points above replacement": """
        select player_name as player, team_name as team, round(minutes) as minutes, xpar
        from xpar order by xpar desc nulls last, player_id limit 5
    """,
    "Threat created together": """
        select player_a_name || ' and ' || player_b_name as pair, team_name as team, jxt
        from jxt_pairs order by jxt desc, pair limit 3
    """,
}


def highlights(
    lake: Lake, league_seasons: list[LeagueSeason]
) -> Iterator[tuple[str, list[str], list[tuple[Any, ...]]]]:
    """Titles, columns and rows. The leaders are one pool's, as pools do not compare."""
    yield "Matches", *lake.rows(_MATCHES, within=league_seasons)
    rated = lake.rows(_RATED, within=league_seasons)[1]
    sizes = Counter(each.pool for each in league_seasons if (each.key,) in rated)
    if not sizes:
        return
    pool = max(sizes, key=lambda each: (sizes[each], each.kind == "club", each.year))
    members = [each for each in league_seasons if each.pool == pool]
    leagues = members[0].league_name if len(members) == 1 else f"{len(members)} leagues"
    for title, query in _LEADERS.items():
        columns, rows = lake.rows(query, within=members)
        if rows:
            yield f"{title}: {leagues}, {members[0].season}", columns, rows
