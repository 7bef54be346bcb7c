# Cross-encoders on MSRP, beside exp4 and exp6 for one leaderboard. The keys are those of
# ../../params.yaml.
format: 1
corpus:
  folders: [../../data/raw, ../../../shared/data]
features:
  entailment:               # chosen by scripts/judge_probes.py
    model: cross-encoder/nli-deberta-v3-large
    precision: int8         # float32 | bfloat16 | int8
    kept_layers: [14, 16, 18, 20, 22, 24]
    layers: [18, 20, 22]    # the hidden states that the probe reads, among those kept
    pooling: [mean, max]    # first | mean | max
    probe_c: 0.001          # the probe's inverse regularisation

experiments:
  exp4:
    description: All three families, pruned
    families: [lexical, semantic, syntactic]
    prune: true
  exp6:
    description: The paper's features with mismatch, MT metrics, TF-KLD and word alignment
    families: [lexical, semantic, syntactic, mismatch, mt, tfkld, alignment]
    prune: true
    symmetric: true
    classifiers: [xgboost, logistic_regression, random_forest, lightgbm, svm]
    settings:
      svm: {C: 8, gamma: 0.001}
      xgboost: {n_estimators: 300, learning_rate: 0.04, subsample: 0.7, colsample_bytree: 0.3}
  exp7:
    description: exp6 with a frozen NLI cross-encoder
    extends: exp6
    families: [lexical, semantic, syntactic, mismatch, mt, tfkld, alignment, entailment]
  exp8:
    description: Two fine-tuned cross-encoders, two seeds each
    finetune:               # chosen with scripts/judge_recipes.py
      seeds: [1, 2]         # one model each, for each member; their soft vote is the experiment
      epochs: 2             # a pair's sentences change places each epoch
      batch: 16
      max_tokens: 256
      average: 0.5          # the last share of the steps, whose mean weights are kept
      held_out: 0.05        # the share of training pairs that each seed is scored on
      precision: auto       # bfloat16 where the hardware has it | float32 | bfloat16
      members:
        base:
          model: cross-encoder/nli-deberta-v3-base  # any Hugging Face encoder, by name or folder
          rate: 3.0e-5
        large:
          model: cross-encoder/nli-deberta-v3-large
          rate: 2.0e-5
          top_layers: 12    # of 24; those below read each pair once
          frozen_precision: int8

report:
  title: Cross-encoders on MSRP
