# The main pipeline's experiments, with their cached features, under other seeds.
study:
  pipeline: ../..
  seeds: [1, 2, 3, 4, 5]
  experiments: [exp1, exp2, exp3, exp4]

report:
  title: Experiments 1-4 under five seeds
