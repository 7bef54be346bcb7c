vars:
  - src: ../../src/paraphrase
    reports: ../../reports/ablations
stages:
  ablate:
    foreach: ${ablations}
    do:
      cmd: python -m paraphrase.studies.ablations ${key}
      deps:
        - ${item.pipeline}/data/corpus
        - ${item.pipeline}/data/experiments/${item.experiment}/select
        - ${src}/__init__.py
        - ${src}/corpus/info.py
        - ${src}/corpus/limits.py
        - ${src}/errors.py
        - ${src}/features
        - ${src}/learning/classifiers.py
        - ${src}/learning/experiment.py
        - ${src}/learning/finetune/recipe.py
        - ${src}/learning/fitting.py
        - ${src}/learning/folds.py
        - ${src}/learning/learned.py
        - ${src}/learning/nystroem.py
        - ${src}/learning/outcome.py
        - ${src}/learning/pruning.py
        - ${src}/learning/sweep.py
        - ${src}/learning/table.py
        - ${src}/learning/vote.py
        - ${src}/models
        - ${src}/paramfile.py
        - ${src}/progress.py
        - ${src}/resources
        - ${src}/results.py
        - ${src}/runtime.py
        - ${src}/settings.py
        - ${src}/stages/common.py
        - ${src}/stages/conclusion.py
        - ${src}/stages/result_files.py
        - ${src}/studies/ablations.py
        - ${src}/studies/source.py
        - ${src}/text
      params:
        - ablations.${key}
      outs:
        - data/ablations/${key}
  report:
    cmd: python -m paraphrase.studies.ablations_report ${reports}
    deps:
      - data/ablations
      - ${src}/__init__.py
      - ${src}/corpus/info.py
      - ${src}/corpus/limits.py
      - ${src}/errors.py
      - ${src}/features
      - ${src}/learning
      - ${src}/models
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/reporting
      - ${src}/resources
      - ${src}/results.py
      - ${src}/runtime.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/conclusion.py
      - ${src}/stages/result_files.py
      - ${src}/studies/ablations.py
      - ${src}/studies/ablations_report.py
      - ${src}/studies/publishing.py
      - ${src}/studies/source.py
      - ${src}/text
    params:
      - ablations
      - report
    outs:
      - ${reports}/README.md:
          cache: false
      - ${reports}/index.html:
          cache: false
      - ${reports}/tables:
          cache: false
      - ${reports}/figures:
          cache: false
    metrics:
      - ${reports}/metrics.json:
          cache: false
