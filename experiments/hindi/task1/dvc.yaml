# Written by `paraphrase sync`. To change an experiment, edit params.yaml, not this file.
# `check` runs every time and notes under data/inputs which steps the experiments need; a step
# that none needs leaves a placeholder. No stage declares `runtime`, which changes no result.
vars:
  - src: ../../../src/paraphrase
    reports: reports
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
  overlap:
    cmd: python -m paraphrase.stages.features overlap original
    deps:
      - data/inputs/original/overlap.json
      - data/corpus/pairs.parquet
      - data/sentences/original/text.db
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/features/base.py
      - ${src}/features/counting.py
      - ${src}/features/idf.py
      - ${src}/features/overlap.py
      - ${src}/features/registry.py
      - ${src}/features/synonyms.py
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
      - features.overlap
    outs:
      - data/features/original/overlap.parquet
      - data/features/original/overlap.json
  mismatch:
    cmd: python -m paraphrase.stages.features mismatch original
    deps:
      - data/inputs/original/mismatch.json
      - data/corpus/pairs.parquet
      - data/sentences/original/text.db
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/features/base.py
      - ${src}/features/counting.py
      - ${src}/features/idf.py
      - ${src}/features/mismatch.py
      - ${src}/features/registry.py
      - ${src}/features/synonyms.py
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
      - features.mismatch
    outs:
      - data/features/original/mismatch.parquet
      - data/features/original/mismatch.json
  mt:
    cmd: python -m paraphrase.stages.features mt original
    deps:
      - data/inputs/original/mt.json
      - data/corpus/pairs.parquet
      - data/sentences/original/text.db
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/features/base.py
      - ${src}/features/counting.py
      - ${src}/features/mt.py
      - ${src}/features/registry.py
      - ${src}/features/table.py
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
      - features.mt
    outs:
      - data/features/original/mt.parquet
      - data/features/original/mt.json
  tfkld:
    cmd: python -m paraphrase.stages.features tfkld original
    deps:
      - data/inputs/original/tfkld.json
      - data/corpus/pairs.parquet
      - data/sentences/original/text.db
      - data/sentences/original/parse.db
      - ${src}/__init__.py
      - ${src}/errors.py
      - ${src}/features/base.py
      - ${src}/features/counting.py
      - ${src}/features/dependencies.py
      - ${src}/features/registry.py
      - ${src}/features/table.py
      - ${src}/features/tfkld.py
      - ${src}/features/tfkld_learner.py
      - ${src}/paramfile.py
      - ${src}/progress.py
      - ${src}/runtime.py
      - ${src}/settings.py
      - ${src}/stages/common.py
      - ${src}/stages/features.py
      - ${src}/stages/store.py
      - ${src}/text/sentence.py
    params:
      - features.tfkld
    outs:
      - data/features/original/tfkld.parquet
      - data/features/original/tfkld.json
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
        - ${src}/features/counting.py
        - ${src}/features/dependencies.py
        - ${src}/features/registry.py
        - ${src}/features/tfkld.py
        - ${src}/features/tfkld_learner.py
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
        - ${src}/features/counting.py
        - ${src}/features/dependencies.py
        - ${src}/features/registry.py
        - ${src}/features/tfkld.py
        - ${src}/features/tfkld_learner.py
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
