# Edit, then run `dvc repro`: only the stages that a change affects run again.
# `paraphrase check` validates this file. docs/parameters.md is the full reference.
# Every section but `experiments` may be left out, and an experiment can override those above it.
format: 1
seed: 42                    # folds, classifiers, augmentation, and the split of a single file

corpus:
  name: null                # msrp | paws | parade | pan | sample. With no name or files, msrp
  train: null               # your own pairs: a training and a test file (or lists of files)...
  test: null
  file: null                # ...or one file, split so that no sentence is on both sides
  test_share: 0.3           # of that one file
  validation: null          # pairs to make choices on, in place of cross-validation
  train_share: 1            # of the training pairs; under `vary`, a learning curve
  positive: null            # the paraphrase class, where the labels' names do not say
  folders: [data/raw, ../shared/data]  # where to look for a known corpus before downloading
  read: {}                  # columns and labels, e.g. {sentence1: q1, label: score, thresholds: [3]}

preprocess:
  language: en              # en | hi | any other language's code (see docs/corpora.md)
  english:
    tokenize: true          # with spaCy; otherwise at spaces
    trim: true
    lowercase: true
    remove_punctuation: true
    accents_to_ascii: true
    expand_contractions: false
    spell_special_characters: false   # $ becomes dollar
    remove_special_characters: false
    remove_numbers: false
    remove_stop_words: false
    stop_words_file: null   # one word a line; null for the built-in list
    stem: false             # stem or lemmatize, not both
    lemmatize: false

augment:                    # EDA, for experiments with `augment: true`
  rate: 0.1                 # the share of a sentence's words that an operation touches
  copies: 2                 # per training pair
  operations: [synonym_replacement, random_insertion, random_swap, random_deletion]

parser:
  model: en_core_web_lg     # a spaCy model's name or folder

encoder:                    # a sentence-transformers name or folder, or a TensorFlow Hub handle
  model: sentence-transformers/distiluse-base-multilingual-cased-v2
  revision: null            # a Hugging Face commit; the default model is pinned without one
  precision: float32        # float32 | bfloat16
  input: text               # text (preprocessed, as in the paper) | surface (case and punctuation)

features:                   # a family is computed only if an experiment lists it
  lexical:
    orders: [1, 2, 3]       # n-gram lengths, up to 5
    fuzzy_backend: fuzzywuzzy   # fuzzywuzzy | rapidfuzz
  semantic:
    measures: [wmd, embedding, wordnet]
    vectors: en_core_web_lg # for wmd: a spaCy model, a word2vec file or a gensim download name
  syntactic: {}
  overlap: {}               # the Hindi paper's six features
  mismatch: {}              # what one sentence has and the other lacks
  mt:
    metrics: [ter, chrf, nist, meteor]
  tfkld:
    max_order: 1            # 2 adds bigrams
    dependencies: false     # add dependency pairs
    smoothing: 100
    dimensions: 200
  alignment: {}             # words matched by their vectors
  entailment: {}            # a frozen NLI cross-encoder (see experiments/neural)
  # Your own, from a function or from numbers in your corpus (see docs/extending.md):
  # digits: {file: my_features.py, function: shared_digits}
  # llm: {columns: [llm_score]}

prune:                      # the XGBoost model whose SHAP values rank each family's features
  trees: 100
  depth: 3
  rate: 0.1

sweep:
  folds: 10
  metric: accuracy          # what choices maximise: accuracy | f1 | macro_f1 | mcc | roc_auc
  # Also: naive_bayes; for large corpora, nystroem_svm and histogram_boosting; and any
  # scikit-learn classifier by its dotted name, e.g. sklearn.ensemble.ExtraTreesClassifier.
  classifiers: [xgboost, logistic_regression, gradient_boosting, adaboost, random_forest, knn, lightgbm, svm, majority]
  # Each library's own parameters, e.g. {svm: {C: 2}}. A list is a grid that cross-validation
  # searches, e.g. {random_forest: {max_depth: [5, 10]}}. knn searches k from 1 to 25.
  settings: {}

# An experiment needs only `families`. exp4 shows every other key at its default, but for `prune`.
experiments:
  exp1:
    description: Lexical features
    families: [lexical]
  exp2:
    description: Semantic features
    families: [semantic]
  exp3:
    description: Syntactic features
    families: [syntactic]
  exp4:
    description: All three families, pruned
    families: [lexical, semantic, syntactic]
    leave_out: []           # single features, e.g. [wmd, bleu_*]
    prune: true             # drop features whose mean |SHAP| is at or below...
    prune_threshold: 0      # ...this
    augment: false          # train on EDA copies too
    symmetric: false        # average one-sided features over both sentence orders
    group_folds: false      # train on no pair that shares a sentence with the held-out ones
    classifiers: null       # a list, in place of sweep.classifiers
    settings: {}            # over sweep.settings, e.g. {svm: {C: [1, 2, 4]}}
    voters: null            # how many of the best classifiers vote (3), or a list of names
    voting: soft            # soft | hard | stacking
    threshold: null         # a probability, or `tuned`; null answers with the likeliest class
  exp4_unpruned:
    description: All three families
    families: [lexical, semantic, syntactic]
  exp5:
    description: As exp4, with EDA
    families: [lexical, semantic, syntactic]
    prune: true
    augment: true
  exp6:
    description: The paper's features with mismatch, MT metrics, TF-KLD and word alignment
    families: [lexical, semantic, syntactic, mismatch, mt, tfkld, alignment]
    prune: true
    symmetric: true
    classifiers: [xgboost, logistic_regression, random_forest, lightgbm, svm]
    settings:               # chosen by cross-validation
      svm: {C: 8, gamma: 0.001}
      xgboost: {n_estimators: 300, learning_rate: 0.04, subsample: 0.7, colsample_bytree: 0.3}
  mt:
    description: Translation metrics alone
    families: [mt]
  tfkld:
    description: TF-KLD alone
    families: [tfkld]
  # An ablation is a few lines (see docs/ablations.md):
  # no_stop:
  #   extends: exp1         # its keys, then these; the report tests one against the other
  #   preprocess: {english: {remove_stop_words: true}}
  # orders:
  #   extends: exp1
  #   vary:                 # every combination, in a table of its own
  #     features.lexical.orders: [[1], [1, 2], [1, 2, 3, 4]]

transfer: {}                # rivals: another system's predictions or detector, e.g. {llm: llm.csv}

report:
  title: Paraphrase detection
  resamples: 10000          # for bootstrap intervals and tests
  alpha: 0.05               # the tests' level; intervals cover 1 - alpha

runtime:                    # changes no result, and reruns nothing
  backend: local            # local | dask
  workers: null             # null: one per core, as far as memory allows
  scheduler: null           # with dask: a running scheduler's address; null starts a local cluster
  memo: true                # keep parses, embeddings, tables and fits in your cache for later runs
