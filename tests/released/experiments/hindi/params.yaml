# The experiments are in the params.yaml of task1, task2 and task2_plus.
ablations:
  task1:
    title: What each preprocessing step contributes to Task 1
    pipeline: task1
    experiment: task1
    classifiers: [random_forest]
    settings: &forest
      random_forest: {max_depth: 10, min_samples_leaf: 4, min_samples_split: 4}
    switches: &steps [tokenize, remove_punctuation, normalize, remove_stop_words, synonyms, stem]
  task2:
    title: What each preprocessing step contributes to Task 2
    pipeline: task2
    experiment: task2
    classifiers: [random_forest]
    settings: *forest
    switches: *steps

report:
  title: Hindi paraphrase detection on DPIL
  notes:
    - >-
      task2_plus keeps stop words and punctuation, which every other experiment removes as the
      paper does. Task 2's SHAP values are those of its features. Its preprocessing was chosen by
      cross-validation, but after the test score of task2_families was known.
