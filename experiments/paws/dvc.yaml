# Written by `paraphrase sync`. To change an experiment, edit params.yaml, not this file.
# `check` runs every time and notes under data/inputs which steps the experiments need; a step
# that none needs leaves a placeholder. No stage declares `runtime`, which changes no result.
vars:
  - src: ../../src/paraphrase
    reports: ../../reports/paws
stages:
  check:
    cmd: python -m paraphrase.stages.check
    always_changed: true
    outs:
      - data/inputs
  read:
    cmd: python -m paraphrase.stages.read
    deps:
      - data/inputs/original/read.json
      - ${src}/__init__.py
      - ${src}/corpus/columns.py
      - ${src}/corpus/formats/delimited.py
      - ${src}/corpus/formats/dpil.py
      - ${src}/corpus/formats/excel.py
      - ${src}/corpus/formats/json_lines.py
      - ${src}/corpus/formats/parquet.py
      - ${src}/corpus/formats/table.py
      - ${src}/corpus/identity.py
      - ${src}/corpus/info.py
      - ${src}/corpus/known.py
      - ${src}/corpus/labels.py
      - ${src}/corpus/limits.py
      - ${src}/corpus/load.py
      - ${src}/corpus/msrp.fingerprints
      - ${src}/corpus/read.py
      - ${src}/corpus/samples/README.md
      - ${src}/corpus/samples/english-test.tsv
      - ${src}/corpus/samples/english-train.tsv
      - ${src}/corpus/samples/hindi-test.tsv
      - ${src}/corpus/samples/hindi-train.tsv
      - ${src}/corpus/sentences.py
      - ${src}/corpus/settings.py
      - ${src}/corpus/split.py
      - ${src}/errors.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/resources/download.py
      - ${src}/resources/locate.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/read.py
    params:
      - seed
      - corpus
    outs:
      - data/corpus
  vet:
    cmd: python -m paraphrase.stages.vet
    deps:
      - data/inputs/original/vet.json
      - data/corpus/info.json
      - data/corpus/train_labels.parquet
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/learning/classifiers.py
      - ${src}/learning/nystroem.py
      - ${src}/learning/vetting.py
      - ${src}/resources/contamination.py
      - ${src}/resources/locate.py
      - ${src}/stages/common.py
      - ${src}/stages/vet.py
    outs:
      - data/vetted
  preprocess:
    cmd: python -m paraphrase.stages.preprocess original
    deps:
      - data/inputs/original/text.json
      - data/vetted
      - data/corpus/pairs.parquet
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/models/parser.py
      - ${src}/models/spacy_folder.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/resources/checksum.py
      - ${src}/resources/download.py
      - ${src}/resources/locate.py
      - ${src}/resources/packages.py
      - ${src}/resources/store.py
      - ${src}/runtime.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/preprocess.py
      - ${src}/stages/store.py
      - ${src}/text/devanagari.py
      - ${src}/text/english.py
      - ${src}/text/hindi.py
      - ${src}/text/hindi_wordnet.py
      - ${src}/text/preprocess.py
      - ${src}/text/sentence.py
      - ${src}/text/settings.py
      - ${src}/text/wordlist.py
    params:
      - preprocess
    outs:
      - data/sentences/original/text.db
  parse:
    cmd: python -m paraphrase.stages.parse original
    deps:
      - data/inputs/original/parse.json
      - data/vetted
      - data/corpus/pairs.parquet
      - data/sentences/original/text.db
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/models/parser.py
      - ${src}/models/spacy_folder.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/resources/checksum.py
      - ${src}/resources/download.py
      - ${src}/resources/locate.py
      - ${src}/resources/packages.py
      - ${src}/resources/store.py
      - ${src}/runtime.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/parse.py
      - ${src}/stages/store.py
      - ${src}/text/sentence.py
    params:
      - parser
    outs:
      - data/sentences/original/parse.db
  embed:
    cmd: python -m paraphrase.stages.embed original
    deps:
      - data/inputs/original/embedding.json
      - data/vetted
      - data/corpus/pairs.parquet
      - data/sentences/original/text.db
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/models/encoder.py
      - ${src}/models/kernels.py
      - ${src}/models/precision.py
      - ${src}/models/sentence_transformer.py
      - ${src}/models/tfhub.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/resources/checksum.py
      - ${src}/resources/hub.py
      - ${src}/resources/locate.py
      - ${src}/runtime.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/embed.py
      - ${src}/stages/store.py
    params:
      - encoder
    outs:
      - data/sentences/original/embedding.db
  lexical:
    cmd: python -m paraphrase.stages.features lexical original
    deps:
      - data/inputs/original/lexical.json
      - data/corpus/pairs.parquet
      - data/sentences/original/text.db
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/features/base.py
      - ${src}/features/counting.py
      - ${src}/features/fuzzy.py
      - ${src}/features/lexical.py
      - ${src}/features/registry.py
      - ${src}/features/table.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/runtime.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/features.py
      - ${src}/stages/store.py
      - ${src}/text/sentence.py
    params:
      - features.lexical
    outs:
      - data/features/original/lexical.parquet
      - data/features/original/lexical.json
  semantic:
    cmd: python -m paraphrase.stages.features semantic original
    deps:
      - data/inputs/original/semantic.json
      - data/corpus/pairs.parquet
      - data/sentences/original/text.db
      - data/sentences/original/embedding.db
      - data/sentences/original/parse.db
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/features/base.py
      - ${src}/features/measures/distances.py
      - ${src}/features/measures/hierarchy.py
      - ${src}/features/measures/lesk.py
      - ${src}/features/measures/wmd.py
      - ${src}/features/measures/wordnet_similarity.py
      - ${src}/features/registry.py
      - ${src}/features/semantic.py
      - ${src}/features/table.py
      - ${src}/models/spacy_folder.py
      - ${src}/models/synsets.py
      - ${src}/models/vector_source.py
      - ${src}/models/vectors.py
      - ${src}/models/wordnet.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/resources/checksum.py
      - ${src}/resources/download.py
      - ${src}/resources/locate.py
      - ${src}/resources/packages.py
      - ${src}/resources/store.py
      - ${src}/runtime.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/features.py
      - ${src}/stages/store.py
      - ${src}/text/sentence.py
    params:
      - features.semantic
    outs:
      - data/features/original/semantic.parquet
      - data/features/original/semantic.json
  syntactic:
    cmd: python -m paraphrase.stages.features syntactic original
    deps:
      - data/inputs/original/syntactic.json
      - data/corpus/pairs.parquet
      - data/sentences/original/text.db
      - data/sentences/original/parse.db
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/features/base.py
      - ${src}/features/counting.py
      - ${src}/features/dependencies.py
      - ${src}/features/registry.py
      - ${src}/features/syntactic.py
      - ${src}/features/table.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/runtime.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/features.py
      - ${src}/stages/store.py
      - ${src}/text/sentence.py
    params:
      - features.syntactic
    outs:
      - data/features/original/syntactic.parquet
      - data/features/original/syntactic.json
  prune:
    cmd: python -m paraphrase.stages.prune
    deps:
      - data/inputs/families.json
      - data/corpus/info.json
      - data/corpus/train_labels.parquet
      - data/features/original
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/learning/pruning.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/prune.py
    params:
      - prune
    outs:
      - data/pruning
  select:
    foreach: ${experiments}
    do:
      cmd: python -m paraphrase.stages.select ${key}
      deps:
        - data/corpus/pairs.parquet
        - data/corpus/train_labels.parquet
        - data/sentences/original/text.db
        - data/features
        - data/pruning/importance.json
        - ${src}/__init__.py
        - ${src}/corpus/sentences.py
        - ${src}/errors.py
        - ${src}/features/base.py
        - ${src}/features/registry.py
        - ${src}/features/table.py
        - ${src}/learning/classifiers.py
        - ${src}/learning/experiment.py
        - ${src}/learning/finetune/recipe.py
        - ${src}/learning/folds.py
        - ${src}/learning/table.py
        - ${src}/paramfile.py
        - ${src}/progress.py
        - ${src}/runtime.py
        - ${src}/settings.py
        - ${src}/stages/common.py
        - ${src}/stages/select.py
        - ${src}/stages/store.py
        - ${src}/text/sentence.py
      params:
        - seed
        - sweep
        - experiments.${key}
      outs:
        - data/experiments/${key}/select
  sweep:
    foreach: ${experiments}
    do:
      cmd: python -m paraphrase.stages.sweep ${key}
      deps:
        - data/inputs/original/sweep-${key}.json
        - data/experiments/${key}/select/table.parquet
        - data/experiments/${key}/select/plan.json
        - ${src}/__init__.py
        - ${src}/errors.py
        - ${src}/features/base.py
        - ${src}/features/registry.py
        - ${src}/learning/classifiers.py
        - ${src}/learning/experiment.py
        - ${src}/learning/finetune/network.py
        - ${src}/learning/finetune/recipe.py
        - ${src}/learning/finetune/seeds.py
        - ${src}/learning/finetune/training.py
        - ${src}/learning/fitting.py
        - ${src}/learning/folds.py
        - ${src}/learning/learned.py
        - ${src}/learning/nystroem.py
        - ${src}/learning/outcome.py
        - ${src}/learning/sweep.py
        - ${src}/learning/table.py
        - ${src}/models/deberta.py
        - ${src}/models/precision.py
        - ${src}/paramfile.py
        - ${src}/progress.py
        - ${src}/resources/checksum.py
        - ${src}/resources/hub.py
        - ${src}/resources/locate.py
        - ${src}/runtime.py
        - ${src}/settings.py
        - ${src}/stages/common.py
        - ${src}/stages/sweep.py
        - ${src}/text/sentence.py
      outs:
        - data/experiments/${key}/sweep.pickle
  vote:
    foreach: ${experiments}
    do:
      cmd: python -m paraphrase.stages.vote ${key}
      deps:
        - data/experiments/${key}/select/design.json
        - data/experiments/${key}/sweep.pickle
        - data/corpus
        - ${src}/__init__.py
        - ${src}/corpus/info.py
        - ${src}/detector/archive.py
        - ${src}/detector/estimators.py
        - ${src}/detector/manifest.py
        - ${src}/detector/scripts.py
        - ${src}/errors.py
        - ${src}/features/base.py
        - ${src}/features/registry.py
        - ${src}/learning/classifiers.py
        - ${src}/learning/experiment.py
        - ${src}/learning/finetune/recipe.py
        - ${src}/learning/nystroem.py
        - ${src}/learning/outcome.py
        - ${src}/learning/vote.py
        - ${src}/resources/checksum.py
        - ${src}/resources/locate.py
        - ${src}/results.py
        - ${src}/settings.py
        - ${src}/stages/common.py
        - ${src}/stages/conclusion.py
        - ${src}/stages/result_files.py
        - ${src}/stages/vote.py
        - ${src}/text/sentence.py
      outs:
        - data/results/${key}
        - data/detectors/${key}.zip
  transfer:
    foreach: ${transfer}
    do:
      cmd: python -m paraphrase.stages.transfer ${key}
      deps:
        - ${item}
        - data/corpus
        - data/vetted
        - ${src}/__init__.py
        - ${src}/corpus/info.py
        - ${src}/corpus/limits.py
        - ${src}/detector/archive.py
        - ${src}/detector/estimators.py
        - ${src}/detector/explain.py
        - ${src}/detector/manifest.py
        - ${src}/detector/model.py
        - ${src}/detector/scorers.py
        - ${src}/detector/scripts.py
        - ${src}/errors.py
        - ${src}/features/alignment.py
        - ${src}/features/base.py
        - ${src}/features/counting.py
        - ${src}/features/dependencies.py
        - ${src}/features/entailment.py
        - ${src}/features/featurizer.py
        - ${src}/features/fuzzy.py
        - ${src}/features/idf.py
        - ${src}/features/lexical.py
        - ${src}/features/measures/distances.py
        - ${src}/features/measures/hierarchy.py
        - ${src}/features/measures/lesk.py
        - ${src}/features/measures/wmd.py
        - ${src}/features/measures/word_alignment.py
        - ${src}/features/measures/wordnet_similarity.py
        - ${src}/features/mismatch.py
        - ${src}/features/mt.py
        - ${src}/features/overlap.py
        - ${src}/features/probe.py
        - ${src}/features/registry.py
        - ${src}/features/semantic.py
        - ${src}/features/synonyms.py
        - ${src}/features/syntactic.py
        - ${src}/features/table.py
        - ${src}/features/tfkld.py
        - ${src}/features/tfkld_learner.py
        - ${src}/learning/classifiers.py
        - ${src}/learning/experiment.py
        - ${src}/learning/finetune/network.py
        - ${src}/learning/finetune/recipe.py
        - ${src}/learning/fitting.py
        - ${src}/learning/folds.py
        - ${src}/learning/learned.py
        - ${src}/learning/nystroem.py
        - ${src}/learning/outcome.py
        - ${src}/learning/vote.py
        - ${src}/models/cross_encoder.py
        - ${src}/models/deberta.py
        - ${src}/models/encoder.py
        - ${src}/models/kernels.py
        - ${src}/models/parser.py
        - ${src}/models/precision.py
        - ${src}/models/sentence_transformer.py
        - ${src}/models/spacy_folder.py
        - ${src}/models/synsets.py
        - ${src}/models/tfhub.py
        - ${src}/models/vector_source.py
        - ${src}/models/vectors.py
        - ${src}/models/wordnet.py
        - ${src}/paramfile.py
        - ${src}/progress.py
        - ${src}/resources/checksum.py
        - ${src}/resources/contamination.py
        - ${src}/resources/download.py
        - ${src}/resources/hub.py
        - ${src}/resources/locate.py
        - ${src}/resources/packages.py
        - ${src}/resources/store.py
        - ${src}/results.py
        - ${src}/runtime.py
        - ${src}/settings.py
        - ${src}/stages/common.py
        - ${src}/stages/result_files.py
        - ${src}/stages/transfer.py
        - ${src}/text/devanagari.py
        - ${src}/text/english.py
        - ${src}/text/hindi.py
        - ${src}/text/hindi_wordnet.py
        - ${src}/text/preprocess.py
        - ${src}/text/sentence.py
        - ${src}/text/settings.py
        - ${src}/text/wordlist.py
      params:
        - transfer.${key}
      outs:
        - data/results/${key}
  report:
    cmd: python -m paraphrase.stages.report ${reports}
    deps:
      - data/corpus/info.json
      - data/corpus/pairs.parquet
      - data/pruning/shap.parquet
      - data/results
      - ${src}/__init__.py
      - ${src}/corpus/info.py
      - ${src}/corpus/sentences.py
      - ${src}/errors.py
      - ${src}/learning/statistics.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/reporting/blocks.py
      - ${src}/reporting/build.py
      - ${src}/reporting/canvas.py
      - ${src}/reporting/charts.py
      - ${src}/reporting/claims.py
      - ${src}/reporting/comparisons.py
      - ${src}/reporting/confusion.py
      - ${src}/reporting/curves.py
      - ${src}/reporting/document.py
      - ${src}/reporting/dpil.py
      - ${src}/reporting/evaluation.py
      - ${src}/reporting/experiments.py
      - ${src}/reporting/exports.py
      - ${src}/reporting/headline.py
      - ${src}/reporting/importance.py
      - ${src}/reporting/latex.py
      - ${src}/reporting/markdown.py
      - ${src}/reporting/mistakes.py
      - ${src}/reporting/msrp.py
      - ${src}/reporting/names.py
      - ${src}/reporting/page.py
      - ${src}/reporting/provenance.py
      - ${src}/reporting/published.py
      - ${src}/reporting/run.py
      - ${src}/reporting/settings.py
      - ${src}/reporting/slices.py
      - ${src}/reporting/spreadsheet.py
      - ${src}/results.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/report.py
      - ${src}/stages/result_files.py
    params:
      - seed
      - report
      - experiments
      - transfer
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
plots:
  - ../../reports/paws/tables/roc.csv:
      x: fpr
      y: tpr
  - ../../reports/paws/tables/calibration.csv:
      x: probability
      y: observed
