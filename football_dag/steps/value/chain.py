"""What one pool hands to the next."""

import pandas as pd

from football_dag.pipeline.inputs import Inputs


def carried(inputs: Inputs, table: str) -> pd.DataFrame:
    """The last earlier pool's table, which each of its league-seasons holds a copy of."""
    return inputs.sql(
        f"""
        select * exclude (source, league, season, pool_year) from earlier_{table}
        qualify dense_rank() over (order by pool_year desc, league, season) = 1
        order by all
        """
    )
