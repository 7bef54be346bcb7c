# The paper's experiments on another corpus, by parameters alone. The keys are those of
# ../../params.yaml.
format: 1
seed: 42
corpus:                     # PAWS-Wiki, labelled final; point these at your copy
  train: ../../../shared/data/paws/dev.tsv
  test: ../../../shared/data/paws/test.tsv
preprocess: {}
parser: {}
encoder: {}
features:
  lexical: {}
  semantic: {}
  syntactic: {}
prune: {}
sweep:
  folds: 5                  # 8,000 pairs make ten slow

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
    prune: true

transfer:                   # detectors trained elsewhere, scored on this test set
  msrp_exp4: ../../data/detectors/exp4.zip

report:
  title: The paper's features on PAWS-Wiki
  notes:
    - >-
      PAWS (Zhang, Baldridge and He 2019) was built so that paraphrases and non-paraphrases share
      nearly all their words. Word overlap, the best sign of a paraphrase in MSRP, therefore fails
      here: set msrp_exp4 beside always answering "paraphrase".
    - >-
      Features that are trained on PAWS can do better, since n-grams see word order. They may also
      be telling apart the ways in which its pairs were generated, by swapping words or by
      translating back, which is no skill at judging meaning.
    - >-
      The experiments train on the 8,000 pairs of dev.tsv, so their scores cannot be set beside
      published ones, which use the far larger training set.
