PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# The slow browser tests come first, and the quick ones fill in.
WORKERS := -n 2 --dist loadfile --no-loadscope-reorder

.PHONY: site serve test test-core test-release lint bench profile browser

site: $(VENV)/has-site
	$(BIN)/python build.py

serve: $(VENV)/has-site
	$(BIN)/python build.py serve

test: $(VENV)/has-test browser
	$(BIN)/python -m pytest $(WORKERS)

# The tests that need no browser. For another Python: make test-core PYTHON=python3.13 VENV=.venv-3.13
test-core: $(VENV)/has-test
	$(BIN)/python -m pytest $(WORKERS) -m "not browser and not release"

# Firefox, WebKit, the HTML checker and the wheel. docs/contributing.md lists what these need.
test-release: $(VENV)/has-test browser node_modules/.package-lock.json
	$(BIN)/python -m pytest -m release

lint: $(VENV)/has-lint node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx biome ci --error-on-warnings
	npx tsc

bench: $(VENV)/has-test $(VENV)/has-bench browser
	$(BIN)/python -m benchmarks.page_speed
	$(BIN)/python -m benchmarks.drag_speed
	$(BIN)/python -m benchmarks.task_speed
	$(BIN)/python -m benchmarks.build_speed
	$(BIN)/python -m benchmarks.reply_speed
	$(BIN)/python -m benchmarks.collect_speed

# Which of Pyodide's functions the labs run. docs/runtime.md says when to make it again.
profile: $(VENV)/has-test browser
	$(BIN)/python -m benchmarks.profile_engine

browser: $(VENV)/has-test
	@if command -v chromium-headless-shell >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get update -qq \
		&& DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium chromium-headless-shell; then :; \
	elif command -v chromium >/dev/null; then :; \
	else $(BIN)/python -m playwright install chromium; fi

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-site: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

$(VENV)/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[$*]"
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts
