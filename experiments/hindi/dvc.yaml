vars:
  - src: ../../src/paraphrase
    reports: ../../reports/hindi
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
    cmd: python -m paraphrase.studies.hindi_report ${reports} task1 task2 task2_plus
    deps:
      - data/ablations
      - task1/data/corpus
      - task1/data/pruning
      - task1/data/results
      - task2/data/corpus
      - task2/data/pruning
      - task2/data/results
      - task2_plus/data/corpus
      - task2_plus/data/pruning
      - task2_plus/data/results
      - ${src}/__init__.py
      - ${src}/corpus/info.py
      - ${src}/corpus/limits.py
      - ${src}/corpus/sentences.py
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
      - ${src}/stages/report.py
      - ${src}/stages/result_files.py
      - ${src}/studies/ablations.py
      - ${src}/studies/ablations_report.py
      - ${src}/studies/hindi_report.py
      - ${src}/studies/publishing.py
      - ${src}/studies/source.py
      - ${src}/text
    params:
      - ablations
      - report
      - task1/params.yaml:
          - seed
          - experiments
      - task2/params.yaml:
          - seed
          - experiments
      - task2_plus/params.yaml:
          - seed
          - experiments
    outs:
      - data/mistakes.html
      - ${reports}/README.md:
          cache: false
      - ${reports}/index.html:
          cache: false
      - ${reports}/predictions:
          cache: false
      - ${reports}/tables:
          cache: false
      - ${reports}/figures:
          cache: false
    metrics:
      - ${reports}/metrics.json:
          cache: false
