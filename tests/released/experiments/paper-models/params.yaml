# Experiments 2, 4 and 5 with the paper's own models. They download about 2.2 GB, and need the
# `tfhub` extra. The keys are those of ../../params.yaml.
format: 1
seed: 42
corpus:
  folders: [../../data/raw, ../../../shared/data]
preprocess: {}
augment: {}
parser: {}
encoder:
  # The paper used version 3, whose TensorFlow 1 format is retired.
  model: https://tfhub.dev/google/universal-sentence-encoder-large/5
features:
  lexical: {}
  semantic:
    vectors: word2vec-google-news-300
  syntactic: {}
prune: {}
sweep: {}

experiments:
  exp2:
    description: Semantic features
    families: [semantic]
  exp4:
    description: All three families, pruned
    families: [lexical, semantic, syntactic]
    prune: true
  exp5:
    description: As exp4, with EDA
    families: [lexical, semantic, syntactic]
    prune: true
    augment: true

report:
  title: MSRP with Google News vectors and the Universal Sentence Encoder
