vars:
  - src: ../../src/paraphrase
    reports: ../../reports/augmentation
stages:
  variant:
    foreach: ${variants}
    do:
      cmd: python -m paraphrase.studies.augmentation ${key}
      deps:
        - ${study.pipeline}/data/corpus
        - ${study.pipeline}/data/experiments/${study.experiment}/select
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
        - ${src}/studies/augmentation.py
        - ${src}/studies/source.py
        - ${src}/text
      params:
        - study
        - variants.${key}
      outs:
        - data/results/${key}
  report:
    cmd: python -m paraphrase.studies.augmentation_report ${reports}
    deps:
      - data/results
      - ${study.pipeline}/data/corpus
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
      - ${src}/studies/augmentation.py
      - ${src}/studies/augmentation_report.py
      - ${src}/studies/publishing.py
      - ${src}/studies/source.py
      - ${src}/text
    params:
      - study
      - variants
      - report
    outs:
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
