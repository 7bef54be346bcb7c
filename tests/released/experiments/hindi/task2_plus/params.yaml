# DPIL Task 2 with stop words and punctuation kept, as cross-validation prefers. A pipeline has
# one preprocessing, so this experiment is apart from those in ../task2.
format: 1
seed: 42
corpus:
  name: dpil-task2
  folders: [../../../data/raw, ../../../../shared/data]

preprocess:
  language: hi
  hindi:
    tokenize: true
    remove_punctuation: false
    normalize: true         # nukta, halant, chandrabindu and joiners
    remove_stop_words: false
    synonyms: true          # from Hindi WordNet
    stem: true
    folders: [../../../data/raw, ../../../../shared/data]  # where to look for Hindi WordNet

parser: {}                  # no family here needs one
encoder:
  input: surface            # stems are no sentence to an encoder

features:
  overlap: {}
  lexical: {}
  mismatch: {}
  semantic:
    measures: [embedding]
  mt:
    metrics: [ter, chrf, nist]
  tfkld: {}

prune: {}
sweep:
  folds: 10

experiments:
  task2_plus:
    description: As task2_families, with stop words and punctuation kept
    families: [overlap, lexical, mismatch, semantic, mt, tfkld]
    prune: true
    group_folds: true
    classifiers: [xgboost, logistic_regression, random_forest, lightgbm, svm]
    settings:
      logistic_regression: {C: [0.03, 0.1, 1]}
      svm: {C: [1, 8], gamma: 0.003}
