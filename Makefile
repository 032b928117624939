# Each target makes .venv if it is missing, and installs there only what that target needs.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
MKDOCS := NO_MKDOCS_2_WARNING=1 $(BIN)/python -m mkdocs
# With PAGE=course/01-bayes-rule.md, `page` and `accept` build that page alone, in its own folder.
PREVIEW := --site-dir .cache/pages/$(or $(subst /,-,$(basename $(firstword $(PAGE)))),all)
BROWSER := docs/_hooks/browser
BIOME := .cache/lint/node_modules/.bin/biome

.NOTPARALLEL:
.PHONY: serve site page accept test lint ipython bench

serve: .venv/.site
	$(MKDOCS) serve --dev-addr 127.0.0.1:$(PORT)

site: .venv/.site
	$(MKDOCS) build --strict

page: .venv/.site
	$(if $(PAGE),,$(error Name the page: make page PAGE=course/01-bayes-rule.md))
	LINCORE_PAGE="$(PAGE)" $(MKDOCS) build $(PREVIEW)

accept: .venv/.site
	LINCORE_ACCEPT=1 LINCORE_PAGE="$(PAGE)" $(MKDOCS) build $(PREVIEW)

# In the order collected, the slow files start early and quick ones fill the last minute.
test: .venv/.test site
	$(BIN)/python -m pytest -ra --numprocesses 3 --dist loadfile --no-loadscope-reorder

lint: .venv/.lint $(BIOME)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	cd $(BROWSER) && ../../../$(BIOME) lint --error-on-warnings . ../../assets

ipython: .venv/.ipython
	$(BIN)/ipython

bench: .venv/.bench
	$(BIN)/python tests/benchmarks/run.py

$(BIOME): $(BROWSER)/package.json $(BROWSER)/package-lock.json
	mkdir -p .cache/lint
	cp $^ .cache/lint
	cd .cache/lint && npm ci --ignore-scripts --no-audit
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "lincore needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# A stamp for each extra of pyproject.toml, with those of the extras that it includes.
.venv/.test: INCLUDED = .venv/.site .venv/.ipython
.venv/.lint: INCLUDED = .venv/.test .venv/.site .venv/.ipython
.venv/.site .venv/.test .venv/.lint .venv/.ipython .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check --editable ".[$*]"
	@touch $@ $(INCLUDED)
