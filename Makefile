# Each target makes the environment that it needs, in .venv. Pass flags as in: make run ARGS="shark --games 2000"

ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
ARGS ?= retail
# The folder of configs and runs that `make studio` opens.
FOLDER ?= .
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
MARK := $(BIN)/python -c "import pathlib, sys; pathlib.Path(sys.argv[1]).touch()"
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4
# Once, ahead of the test processes, which would each do it.
COMPILE := $(BIN)/python -c "from sim.runner.warmup import warm_up; warm_up(print)"

# Where test-oldest and test-windows keep their environments.
ENVIRONMENTS ?= build
WITH_TOOLS := PATH="$(CURDIR)/$(BIN):$$PATH"

.PHONY: run studio test quick test-oldest test-windows lint study bench

run: .venv/for-run
	$(BIN)/lbf run $(ARGS)

studio: .venv/for-run
	$(BIN)/lbf studio "$(FOLDER)"

test: .venv/for-test
	@$(COMPILE)
	$(PYTEST)

quick: .venv/for-test
	@$(COMPILE)
	$(PYTEST) -m "not slow"

test-oldest: .venv/for-uv
	$(WITH_TOOLS) bash scripts/test-oldest.sh "$(ENVIRONMENTS)/oldest" --numprocesses auto --maxprocesses 4

test-windows: .venv/for-uv
	$(WITH_TOOLS) bash scripts/test-windows.sh "$(ENVIRONMENTS)/windows"

lint: .venv/for-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

study: .venv/for-run
	$(BIN)/python docs/study.py

bench: .venv/for-test
	$(BIN)/python -m benchmarks.speed

.venv/pyvenv.cfg:
	$(PYTHON) -c "import sys; sys.exit(None if sys.version_info >= (3, 11) else 'Python 3.11 or later is needed. Try: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv

.venv/for-run: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) .
	@$(MARK) $@

.venv/for-test: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) ".[test,cluster]"
	-$(INSTALL) ".[openspiel]" --only-binary open-spiel
	@$(MARK) $@

.venv/for-uv: .venv/for-test
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	@$(MARK) $@

.venv/for-lint: .venv/for-test
	$(INSTALL) ".[lint]"
	@$(MARK) $@
