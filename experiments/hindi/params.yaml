# The experiments are in task1/params.yaml and task2/params.yaml.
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
