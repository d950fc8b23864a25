"""What a step reads."""

import pandas as pd
import pytest

from football_dag.lake import catalog
from football_dag.pipeline.inputs import Inputs
from football_dag.pipeline.order import Task
from football_dag.pipeline.plan import Plan


@pytest.fixture
def inputs(built_tiny_lake):
    order = Plan(built_tiny_lake).order(Task("action_counts", *built_tiny_lake.league_seasons()))
    with catalog.connect(built_tiny_lake.root) as connection:
        yield Inputs(order, connection)


@pytest.mark.parametrize(
    "query",
    [
        "from actions",
        "from (values (9007199254740993, true, 1, '2020-01-01'::datetime), (null, null, 2, null))",
        "select 1.5 as exact, date '2020-01-01' as day, sum(1) as wide, [1] as several",
        "select 1 as twice, 2 as twice",
    ],
)
def test_a_frame_is_the_one_that_duckdb_would_give(inputs, query):
    expected = inputs.connection.execute(query).df()
    has_values = expected.columns[expected.notna().any()]
    pd.testing.assert_frame_equal(inputs.sql(query)[has_values], expected[has_values])


def test_coded_text_says_the_same(inputs):
    columns = ["type_name", "receiver_id", "start_x"]
    coded, plain = inputs.coded("actions", columns), inputs.table("actions", columns)
    assert coded.type_name.dtype == "category"
    pd.testing.assert_frame_equal(coded.astype(plain.dtypes), plain)
