# One change at a time, judged by cross-validation on MSRP's training pairs.
ablations:
  preprocessing:
    title: Preprocessing
    pipeline: ../..
    experiment: exp1        # the lexical family alone
    classifiers: [logistic_regression, random_forest, svm]  # the paper's voters
    switches:               # each is flipped in turn
      - tokenize
      - trim
      - lowercase
      - remove_punctuation
      - accents_to_ascii
      - expand_contractions
      - spell_special_characters
      - remove_special_characters
      - remove_numbers
      - remove_stop_words
      - stem
      - lemmatize
  features:
    title: Feature groups and pruning
    pipeline: ../..
    experiment: exp4_unpruned
    classifiers: [logistic_regression, random_forest, svm]
    pruning: {}             # also prune inside each fold; takes the keys of `prune`
    groups:                 # each is left out in turn
      fuzzy scores: [fuzz_*]
      n-grams: ["*gram"]
      skip-grams: ["*_skip*"]
      BLEU: [bleu_*]
      LCS: [lcs_norm]
      length difference: [length_diff]
      WMD: [wmd]
      embedding distances: [emb_*]
      WordNet: [wn_*]
      all lexical: [fuzz_*, "*gram", "*_skip*", bleu_*, lcs_norm, length_diff]
      all semantic: [wmd, emb_*, wn_*]
      all syntactic: [dep_*]

report:
  title: Ablations on MSRP
