# EDA on the lexical family. The keys are those of ../../params.yaml.
format: 1
corpus:
  folders: [../../data/raw, ../../../shared/data]
sweep:
  folds: 5                  # the exact SVM on 20,000 rows makes ten slow
  classifiers: [logistic_regression, random_forest, knn, svm]

experiments:
  copies:
    description: Lexical features, without copies
    families: [lexical]
    vary:
      augment.copies: [1, 2, 4]
  operations:
    description: One copy, by one operation alone
    extends: copies
    vary:
      - {description: synonym replacement, augment.copies: [1], augment.operations: [[synonym_replacement]]}
      - {description: random insertion, augment.copies: [1], augment.operations: [[random_insertion]]}
      - {description: random swap, augment.copies: [1], augment.operations: [[random_swap]]}
      - {description: random deletion, augment.copies: [1], augment.operations: [[random_deletion]]}
  leak:
    description: Copies that cross folds, which is wrong on purpose
    extends: copies
    vary:
      augment.leaky: [false, true]
      augment.copies: [1, 2]

report:
  title: Easy Data Augmentation on MSRP
