"""How our actions differ from silly-kicks' SPADL, on a season of each provider.

Run `python -m benchmarks.spadl_differences`. docs/core-tables.md explains each line.
"""

import tempfile
from pathlib import Path

import duckdb

import football_dag
from benchmarks.harness import real_data
from benchmarks.loading import load, peer

SEASONS = {
    "wyscout": ("england", "matches_England.json"),
    "statsbomb": ("world-cup", "matches/43/106.json"),
}
LEAST_SHARE = 0.0002


def compare(connection: duckdb.DuckDBPyConnection) -> None:
    connection.execute(Path(__file__).with_suffix(".sql").read_text())
    for view in ("totals", "differences"):
        result = connection.table(view)
        if view == "differences":
            result = result.filter(f"share >= {100 * LEAST_SHARE}")
        print(result.df().to_string(index=False), end="\n\n")


if __name__ == "__main__":
    for provider, (league, listing) in SEASONS.items():
        with tempfile.TemporaryDirectory() as lake, duckdb.connect() as connection:
            folder, converted = real_data() / provider, Path(lake, "peer.parquet")
            load(folder, lake, "--league", league)
            peer(provider, folder, listing, converted)
            connection.register("our_actions", football_dag.Lake(lake).table("actions"))
            connection.read_parquet(str(converted)).create_view("peer_actions")
            print(f"{provider}, {league}")
            compare(connection)
