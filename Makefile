PYTHON ?= python3
BIN := .venv/bin
# mypy and import-linter can't follow the folder mapping of an editable install, so they read a tree of links.
LINKS := .venv/links

.PHONY: test lint links demo bench

test: lint
	$(BIN)/pytest -q -n auto

lint: .venv/has-test links
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cd $(LINKS) && ../bin/mypy --config-file $(CURDIR)/pyproject.toml -p houserule
	cd $(LINKS) && ../bin/lint-imports --no-cache --config $(CURDIR)/pyproject.toml

links: .venv/has-houserule
	@mkdir -p $(LINKS)/houserule
	@find $(LINKS)/houserule -maxdepth 1 -xtype l -delete 2>/dev/null || true
	@ln -sfn $(CURDIR)/interpreter/* $(CURDIR)/cli $(CURDIR)/rulesets $(CURDIR)/schemas $(LINKS)/houserule/

demo: .venv/has-houserule
	@PATH="$(CURDIR)/$(BIN):$$PATH" sh docs/demo.sh

bench: .venv/has-bench .venv-d20/has-d20
	$(BIN)/python tests/benchmarks/run.py $(ONLY)

.venv/has-houserule: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	@touch $@

.venv/has-%: .venv/has-houserule
	$(BIN)/pip install -q -e '.[$*]'
	@touch $@

# The d20 library pins an old lark, so it gets an environment of its own.
.venv-d20/has-d20:
	$(PYTHON) -m venv .venv-d20
	.venv-d20/bin/pip install -q d20
	@touch $@
