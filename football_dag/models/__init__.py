"""The models: frames and arrays in and out, with no knowledge of the lake or of Dagster."""
