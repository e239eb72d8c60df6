PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
# Three workers fill two cores, since tests spend part of their time waiting for a clock.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist worksteal

.PHONY: run test test-all programs lint format check-deploy

# Flags go in ARGS, as in: make run ARGS="--redis-url redis://localhost"
run: .venv/.run
	$(BIN)/antehall serve $(ARGS)

test: .venv/.dev node_modules/.package-lock.json programs
	$(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/.dev node_modules/.package-lock.json programs
	ALL_SIZES=1 $(PYTEST) $(ARGS)

programs:
	@scripts/require redis-server redis-cli chromium firefox fonts-noto-cjk nginx curl jq sqlite3 postgresql

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/tsc

format: .venv/.dev
	$(BIN)/ruff format
	$(BIN)/ruff check --fix

check-deploy:
	@scripts/check-deploy

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Antehall needs Python 3.11 or later. Name one with: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || scripts/require python3-venv
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet 'uv>=0.13,<0.14'

.venv/.run: pyproject.toml uv.lock | $(UV)
	$(UV) sync --locked --python $(PYTHON) --no-dev --inexact
	@touch $@

.venv/.dev: pyproject.toml uv.lock | $(UV)
	$(UV) sync --locked --python $(PYTHON)
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	@scripts/require npm
	npm ci --silent

# Another scenario, or flags, go in ARGS, as in: make bench ARGS="relay --repeats 5"
.PHONY: bench
bench: .venv/.dev
	@scripts/require redis-server npm
	@[ bench/peers/node_modules/.package-lock.json -nt bench/peers/package-lock.json ] \
		|| npm ci --prefix bench/peers --loglevel error
	$(BIN)/python -m bench $(or $(ARGS),compare)

.PHONY: random-runs
random-runs: .venv/.dev
	$(BIN)/python -m tests.engine.random_play 10000

# Flags go in ARGS, as in: make drill ARGS="--seed 7 --faults 10 --moves 0"
.PHONY: drill
drill: .venv/.dev
	@scripts/require redis-server postgresql
	$(BIN)/python -m tests.drill $(ARGS)

# Runs earlier releases beside this one, so it needs the git history.
.PHONY: test-upgrade
test-upgrade: .venv/.dev
	@scripts/require redis-server git
	$(BIN)/pytest tests/upgrade $(ARGS)
