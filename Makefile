PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint docs benchmarks floors wheels constraints

demo: $(VENV)/.installed
	$(BIN)/football-dag demo
	@echo "To have football-dag on your PATH: . $(BIN)/activate"

test: $(VENV)/.developing
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile $(if $(SLOW),--durations 40,-m "not slow")

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint --processes 0 dbt_like_sql football_dag

docs: $(VENV)/.installed
	$(BIN)/python -m football_dag.pipeline.dictionary docs

benchmarks: $(VENV)/.developing
	$(BIN)/python -m benchmarks

# The demo and the readers, on the lowest version of every dependency.
FLOORS := $(VENV)/floors
floors: | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(FLOORS)
	$(BIN)/uv pip install --quiet --python $(FLOORS) --resolution lowest-direct --editable .
	$(BIN)/uv pip install --quiet --python $(FLOORS) hypothesis openpyxl pytest
	$(FLOORS)/bin/football-dag demo --lake $(FLOORS)/lake
	$(FLOORS)/bin/pytest -q tests/providers/test_contract.py tests/providers/test_results.py

# Nothing needs a compiler on Windows or on either kind of Mac.
wheels: | $(BIN)/uv
	for platform in x86_64-pc-windows-msvc aarch64-apple-darwin x86_64-apple-darwin; do \
		MACOSX_DEPLOYMENT_TARGET=14.0 $(BIN)/uv pip compile --quiet pyproject.toml --only-binary :all: \
			--constraint constraints.txt --python-platform $$platform >/dev/null || exit 1; \
	done

constraints: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --no-annotate \
		--custom-compile-command "make constraints" --output-file constraints.txt

$(BIN)/uv:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv

INSTALL = $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt
# The installer leaves out an editable package, and Python may be told not to keep bytecode.
COMPILE = $(BIN)/python -m compileall -q football_dag

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	$(COMPILE)
	@touch $@

$(VENV)/.developing: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable '.[dev,distributed]'
	$(COMPILE)
	@touch $@
