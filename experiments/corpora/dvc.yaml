# The pipeline. It is the same for every experiment: edit params.yaml, not this file.
#
# `plan` runs every time. It writes a small file for each other stage, with that stage's settings,
# checksums of the files they name, a fingerprint of its code, and its library and model versions.
# A stage depends on that file and on its input data, so it reruns just when a value can change.
# With -P, a file of yours in this folder can't hide a library of the same name.
vars:
  - reports: ../../reports/corpora

stages:
  plan:
    cmd: python -P -m paraphrase.stages plan
    always_changed: true
    params:
      - params.yaml:
    outs: [data/plan]

  # From corpora to features. Each stage does all the variants that the experiments need.
  read:
    cmd: python -P -m paraphrase.stages read
    deps: [data/plan/read.json]
    outs: [data/corpus]
  augment:
    cmd: python -P -m paraphrase.stages augment
    deps: [data/plan/augment.json, data/corpus]
    outs: [data/sentences/augmented]
  preprocess:
    cmd: python -P -m paraphrase.stages preprocess
    deps: [data/plan/preprocess.json, data/corpus, data/sentences/augmented]
    outs: [data/sentences/preprocessed]
  lexical:
    cmd: python -P -m paraphrase.stages lexical
    deps: [data/plan/lexical.json, data/sentences/preprocessed]
    outs: [data/features/lexical]
  semantic:
    cmd: python -P -m paraphrase.stages semantic
    deps: [data/plan/semantic.json, data/sentences/preprocessed]
    outs: [data/features/semantic]
  syntactic:
    cmd: python -P -m paraphrase.stages syntactic
    deps: [data/plan/syntactic.json, data/sentences/preprocessed]
    outs: [data/features/syntactic]
  other_features:
    cmd: python -P -m paraphrase.stages other_features
    deps: [data/plan/other_features.json, data/corpus, data/sentences/preprocessed]
    outs: [data/features/other_features]
  prune:
    cmd: python -P -m paraphrase.stages prune
    deps: [data/plan/prune.json, data/corpus, data/features]
    outs: [data/pruning]

  # For each experiment: select its features, sweep its classifiers, and let the best vote.
  # `vote` stands before `sweep` so that DVC finishes one experiment before it starts the next.
  select:
    foreach: ${experiments}
    do:
      cmd: python -P -m paraphrase.stages select ${key}
      deps:
        - data/plan/${key}/select.json
        - data/corpus
        - data/sentences
        - data/features
        - data/pruning
      outs:
        - data/experiments/${key}/select
  vote:
    foreach: ${experiments}
    do:
      cmd: python -P -m paraphrase.stages vote ${key}
      deps:
        - data/plan/${key}/vote.json
        - data/corpus
        - data/experiments/${key}
      outs:
        - data/results/${key}
        - data/detectors/${key}.zip
  sweep:
    foreach: ${experiments}
    do:
      cmd: python -P -m paraphrase.stages sweep ${key}
      deps:
        - data/plan/${key}/sweep.json
        - data/experiments/${key}/select
      outs:
        - data/experiments/${key}/sweep.pickle

  transfer:
    cmd: python -P -m paraphrase.stages transfer
    deps: [data/plan/transfer.json, data/corpus, data/detectors]
    outs: [data/results/_transfer]

  # Git holds the report. With `persist`, DVC leaves your own files in its folders alone.
  report:
    cmd: python -P -m paraphrase.stages report ${reports}
    deps: [data/plan/report.json, data/corpus, data/pruning, data/results]
    outs:
      - data/mistakes.html
      - ${reports}/README.md: &kept {cache: false, persist: true}
      - ${reports}/index.html: *kept
      - ${reports}/.report-files: *kept
      - ${reports}/tables: *kept
      - ${reports}/figures: *kept
      - ${reports}/predictions: *kept
    metrics:
      - ${reports}/metrics.json: *kept

plots:
  - ${reports}/tables/roc.csv: {x: fpr, y: tpr}
  - ${reports}/tables/calibration.csv: {x: probability, y: observed}
