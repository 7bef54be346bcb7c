# One change at a time on MSRP. The keys are those of ../../params.yaml.
format: 1
corpus:
  folders: [../../data/raw, ../../../shared/data]
sweep:
  classifiers: [logistic_regression, random_forest, svm]  # the paper's voters

experiments:
  preprocessing:
    description: Lexical features, with each switch flipped in turn
    families: [lexical]
    vary:
      - preprocess.english.tokenize: [false]
      - preprocess.english.trim: [false]
      - preprocess.english.lowercase: [false]
      - preprocess.english.remove_punctuation: [false]
      - preprocess.english.accents_to_ascii: [false]
      - preprocess.english.expand_contractions: [true]
      - preprocess.english.spell_special_characters: [true]
      - preprocess.english.remove_special_characters: [true]
      - preprocess.english.remove_numbers: [true]
      - preprocess.english.remove_stop_words: [true]
      - preprocess.english.stem: [true]
      - preprocess.english.lemmatize: [true]
  features:
    description: All three families, with each group left out in turn
    families: [lexical, semantic, syntactic]
    vary:
      - {description: without fuzzy scores, leave_out: [[fuzz_*]]}
      - {description: without n-grams, leave_out: [["*gram"]]}
      - {description: without skip-grams, leave_out: [["*_skip*"]]}
      - {description: without BLEU, leave_out: [[bleu_*]]}
      - {description: without LCS, leave_out: [[lcs_norm]]}
      - {description: without length difference, leave_out: [[length_diff]]}
      - {description: without WMD, leave_out: [[wmd]]}
      - {description: without embedding distances, leave_out: [[emb_*]]}
      - {description: without WordNet, leave_out: [[wn_*]]}
      - {description: without all lexical, families: [[semantic, syntactic]]}
      - {description: without all semantic, families: [[lexical, syntactic]]}
      - {description: without all syntactic, families: [[lexical, semantic]]}
      - {description: pruned in each fold, prune.per_fold: [true]}

report:
  title: Ablations on MSRP
