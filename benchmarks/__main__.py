"""Run every benchmark, or those named: `python -m benchmarks loading xt`."""

import sys
from importlib import import_module

from benchmarks.harness import main

NAMES = ("loading", "xt", "hawkes", "leviathan", "action_values", "forecast", "product", "scale")

main(*(import_module(f"benchmarks.{name}").run for name in sys.argv[1:] or NAMES))
