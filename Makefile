PYTHON ?= python3
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
VENV := .venv
DEMO ?= $(shell mktemp -d)/demo
STUDIES := ablations seeds augmentation corpora hindi neural general paper-models
LOCKS := $(wildcard dvc.lock experiments/*/dvc.lock experiments/*/*/dvc.lock)

# Followed by the extras to install. It does nothing if they are there.
INSTALL := $(PYTHON) scripts/install.py --torch-index='$(TORCH_INDEX)' \
	$(if $(filter file,$(origin PYTHON)),,--named) $(VENV)
# Stages call `python`, which must be the environment's.
ACTIVATE := export PATH="$(CURDIR)/$(VENV)/bin:$$PATH"

.PHONY: repro test demo install locks $(STUDIES)
.NOTPARALLEL:

repro: install locks
	@$(ACTIVATE) && dvc repro

test:
	@$(INSTALL) dev dask tfhub
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy src
	@$(ACTIVATE) && pytest -n 2 --dist loadgroup

demo: install
	@$(ACTIVATE) && demo="$(DEMO)" && paraphrase init "$$demo" --corpus sample && cd "$$demo" \
		&& dvc repro && echo "The sample's report, which is no result: $$PWD/reports/index.html"

$(STUDIES): locks
	@$(INSTALL) $(if $(filter paper-models,$@),tfhub)
	@$(ACTIVATE) && dvc repro experiments/$@/dvc.yaml

install:
	@$(INSTALL)

# DVC fails on a lock file that a kill left empty. Without one, it recovers from its run cache.
locks:
	@for lock in $(LOCKS); do test -s $$lock || rm $$lock; done
