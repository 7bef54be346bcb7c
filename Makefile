PYTHON ?= python3
VENV := .venv
DEMO ?= $(shell mktemp -d)/demo
STUDIES := ablations seeds augmentation paws hindi neural paper-models
INSTALL := $(VENV)/bin/pip install --constraint requirements.lock --editable

# Stages call `python`, which must be the environment's.
export PATH := $(abspath $(VENV))/bin:$(PATH)

.PHONY: repro test demo sync $(STUDIES)

repro: $(VENV)/installed
	$(VENV)/bin/dvc repro

test: $(VENV)/installed-dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy src
	$(VENV)/bin/pytest

demo: $(VENV)/installed
	@demo="$(DEMO)" && $(VENV)/bin/paraphrase init "$$demo" --corpus sample && cd "$$demo" \
		&& dvc repro && echo "The sample's report, which is no result: $$PWD/reports/index.html"

$(STUDIES): $(VENV)/installed
	$(VENV)/bin/dvc repro experiments/$@/dvc.yaml

paper-models: $(VENV)/installed-tfhub

# After a change to what a stage imports.
sync: $(VENV)/installed
	for file in $$(git grep -l '^# Written by `paraphrase sync`' -- '*dvc.yaml'); do \
		$(VENV)/bin/paraphrase sync $$(dirname $$file) || exit; done

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml requirements.lock | $(VENV)/pyvenv.cfg
	$(INSTALL) .
	touch $@

$(VENV)/installed-tfhub: pyproject.toml requirements.lock | $(VENV)/pyvenv.cfg
	$(INSTALL) '.[tfhub]'
	touch $@ $(VENV)/installed

$(VENV)/installed-dev: pyproject.toml requirements.lock | $(VENV)/pyvenv.cfg
	$(INSTALL) '.[dev,dask,tfhub]'
	touch $@ $(VENV)/installed $(VENV)/installed-tfhub
