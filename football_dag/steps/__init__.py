"""Steps written in Python. Each is a module with `run`, declared by the YAML file beside it."""
