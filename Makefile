# Every target installs what it needs. Python packages go into .venv.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install -qq --disable-pip-version-check --constraint constraints.txt
# pip compiles no editable package, and Python may be set not to.
COMPILE := $(BIN)/python -m compileall -q okf_core server
EXTENSION := vscode-extension
# A conda prefix with code-server, Neovim and Helix.
EDITORS ?= $(HOME)/.cache/okf-lsp-editors
# A Windows Python, and the Wine that runs it.
WINDOWS ?= $(HOME)/.cache/okf-lsp-windows

.PHONY: help install demo test check check-extension test-accuracy test-editors test-windows test-install vsix docs constraints

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{printf "make %-16s %s\n", $$1, $$2}'

install: .venv/.installed ## Install okf and okf-lsp into .venv

demo: .venv/.installed ## Build the example project, and show its outline and findings
	@PATH="$(CURDIR)/$(BIN):$$PATH" sh scripts/demo.sh

test: .venv/.developing ## Run the tests; OKF_CORPUS adds those on real documents
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --ignore tests/editors --ignore tests/install \
		--ignore tests/windows --ignore tests/accuracy

test-accuracy: .venv/.developing ## Hold sections, bodies, tables and retrieval to their floors; needs OKF_CORPUS
	$(BIN)/pytest -rP tests/accuracy

test-install: .venv/.developing ## Try the wheel and a git URL in clean environments
	$(BIN)/pytest tests/install

test-editors: .venv/.developing vsix ## Drive real VS Code, Neovim and Helix
	sh scripts/install-editors.sh "$(EDITORS)"
	OKF_EDITORS="$(EDITORS)" $(BIN)/pytest tests/editors
	cd $(EXTENSION) && OKF_EDITORS="$(EDITORS)" npm run test:e2e

test-windows: .venv/.developing ## Run a Windows Python under Wine, beside this one
	sh scripts/install-windows.sh "$(WINDOWS)" $(BIN)/uv
	OKF_WINDOWS="$(WINDOWS)" $(BIN)/pytest --numprocesses 2 tests/windows

check: .venv/.developing ## Check the Python: style, types and layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-extension: $(EXTENSION)/node_modules/.package-lock.json ## Check the extension: types and style
	cd $(EXTENSION) && npm run check

vsix: .venv/.installed $(EXTENSION)/node_modules/.package-lock.json ## Package the VS Code extension as dist/okf-lsp.vsix
	cd $(EXTENSION) && npm run package

docs: .venv/.installed ## Refresh the generated parts of the docs
	$(BIN)/python scripts/write_formats.py
	$(BIN)/python scripts/write_reference.py

constraints: ## Pin the newest versions that pyproject.toml allows
	sh scripts/pin.sh "$(PYTHON)" > constraints.new && mv constraints.new constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@$(COMPILE)
	@touch $@

.venv/.developing: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@$(COMPILE)
	@touch $@ .venv/.installed

$(EXTENSION)/node_modules/.package-lock.json: $(EXTENSION)/package-lock.json
	cd $(EXTENSION) && npm ci --no-audit --no-fund
