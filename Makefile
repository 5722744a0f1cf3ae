PYTHON ?= python3
BIN := .venv/bin
# Many tests start quizgen in a process of its own, and each would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help demo quick test lint bench docs

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "  make %-6s %s\n", $$1, $$2}' Makefile

demo: .venv/.installed-scan ## Set up, then run a short fictional term in output/demo
	$(BIN)/quizgen demo

quick: .venv/.installed-dev ## Set up, then run the tests that are not slow
	$(BIN)/pytest -q -n auto --dist worksteal -m 'not slow'

test: .venv/.installed-dev ## Set up, then run all the tests
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.installed-dev ## Run ruff and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.installed-bench ## Measure speed and memory beside the peers
	$(BIN)/python -m benchmarks

docs: .venv/.installed-dev ## Write again the pages and schemas that come from the code
	$(BIN)/python docs/generate.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
