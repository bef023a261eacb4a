# Needs make and Python 3.11, 3.12 or 3.13. Choose one with `make PYTHON=/path/to/python`.
SUITABLE = import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11; do \
	$$python -c '$(SUITABLE)' 2>/dev/null && echo $$python && break; done)
BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --constraint constraints.txt --editable

.PHONY: run install test lint bench reference publish

run: install
	$(BIN)/genuslab run $(CONFIG)

install: .venv/installed

# The tests start hundreds of processes, and each would compile the source where it may not be cached.
test: .venv/installed-test
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

lint: .venv/installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/lint-imports

bench: .venv/installed-bench
	$(BIN)/python benchmarks/bench.py $(ROWS)

reference: install
	$(BIN)/genuslab run config/open-corpora.yaml

publish: install
	$(BIN)/genuslab publish results/open-corpora results/reference

$(BIN)/pip:
	@"$(PYTHON)" -c '$(SUITABLE)' 2>/dev/null || { \
		echo "genuslab needs Python 3.11, 3.12 or 3.13, and found none. Install one, or name it:" >&2; \
		echo "  make PYTHON=/path/to/python3.12" >&2; exit 2; }
	"$(PYTHON)" -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

# An extra of pyproject.toml: test, lint, peers or bench.
.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@ .venv/installed
