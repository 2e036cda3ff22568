# Each target sets up .venv first if it has to.
PYTHON ?= python3
BIN := .venv/bin
# Where pip's torch is a CUDA build of several gigabytes, TORCH_INDEX can name an index of CPU builds.
TORCH := torch==2.13.0 $(if $(TORCH_INDEX),--index-url $(TORCH_INDEX))

.PHONY: demo test lint

demo: .venv/.installed
	@cat docs/example.txt
	@echo
	@$(BIN)/hf-s4 simplify --input docs/example.txt

test: .venv/.installed-dev
	$(BIN)/pytest -q

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/.torch:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile $(TORCH)
	@touch $@

.venv/.installed: pyproject.toml .venv/.torch
	$(BIN)/pip install --quiet --no-compile -e .
	@touch $@

.venv/.installed-dev: pyproject.toml .venv/.torch
	$(BIN)/pip install --quiet --no-compile -e '.[dev]'
	@touch $@ .venv/.installed
