# DPIL Task 1. The keys are those of the main params.yaml; ../params.yaml holds the report's.
format: 1
seed: 42
corpus:
  name: dpil-task1
  folders: [../../../data/raw, ../../../../shared/data]

preprocess:
  language: hi
  hindi:
    tokenize: true
    remove_punctuation: true
    normalize: true         # nukta, halant, chandrabindu and joiners
    remove_stop_words: true
    synonyms: true          # from Hindi WordNet
    stem: true
    folders: [../../../data/raw, ../../../../shared/data]  # where to look for Hindi WordNet

parser: {}                  # no family here needs one
encoder:
  input: surface            # stems without stop words are no sentence to an encoder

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
  task1:
    description: The paper's six features and its forest
    families: [overlap]
    classifiers: [random_forest, gradient_boosting, svm, naive_bayes]
    voters: [random_forest]
    settings: &grid
      random_forest:        # the paper found 500, 10, 4 and 4
        n_estimators: [100, 500]
        max_depth: [5, 10]
        min_samples_leaf: [1, 4]
        min_samples_split: 4
  task1_grouped:
    description: The same, with folds that share no sentence
    families: [overlap]
    group_folds: true
    classifiers: [random_forest, gradient_boosting, svm, naive_bayes]
    voters: [random_forest]
    settings: *grid
  task1_plus:
    description: With lexical, mismatch, embedding, MT and TF-KLD features
    families: [overlap, lexical, mismatch, semantic, mt, tfkld]
    prune: true
    group_folds: true
    classifiers: [xgboost, logistic_regression, random_forest, lightgbm, svm]
    settings:
      logistic_regression: {C: [0.03, 0.1, 1]}
      svm: {C: [1, 8], gamma: 0.003}
