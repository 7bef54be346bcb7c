study:
  pipeline: ../..
  experiment: exp1          # the lexical family
  folds: 5                  # the exact SVM on 20,000 rows makes ten slow
  classifiers: [logistic_regression, random_forest, knn, svm]

# `eda` takes the keys of the main pipeline's `augment`.
variants:
  none: {}
  copies_1: {eda: {copies: 1}}
  copies_2: {eda: {copies: 2}}
  copies_4: {eda: {copies: 4}}
  synonym_replacement: {eda: {copies: 1, operations: [synonym_replacement]}}
  random_insertion: {eda: {copies: 1, operations: [random_insertion]}}
  random_swap: {eda: {copies: 1, operations: [random_swap]}}
  random_deletion: {eda: {copies: 1, operations: [random_deletion]}}
  # Wrong on purpose: copies cross folds. Only this study has such a mode.
  leaky_copies_1: {eda: {copies: 1}, leaky: true}
  leaky_copies_2: {eda: {copies: 2}, leaky: true}

report:
  title: Easy Data Augmentation on MSRP
  notes:
    - A run named after an operation makes one copy of each pair with that operation alone.
