# Experiments 1-4 under other seeds. The keys are those of ../../params.yaml.
format: 1
corpus:
  folders: [../../data/raw, ../../../shared/data]

experiments:
  exp1:
    description: Lexical features
    families: [lexical]
    vary:
      seed: [1, 2, 3, 4, 5]
  exp2:
    description: Semantic features
    families: [semantic]
    vary:
      seed: [1, 2, 3, 4, 5]
  exp3:
    description: Syntactic features
    families: [syntactic]
    vary:
      seed: [1, 2, 3, 4, 5]
  exp4:
    description: All three families, pruned
    families: [lexical, semantic, syntactic]
    prune: true
    vary:
      seed: [1, 2, 3, 4, 5]

report:
  title: Experiments 1-4 under five seeds
