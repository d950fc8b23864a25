"""The lake: partitions, raw files, published tables and the query catalog."""
