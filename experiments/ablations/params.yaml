# One change at a time on MSRP. The keys are those of ../../params.yaml.
format: 1
corpus:
  folders: [../../data/raw, ../../../shared/data]
sweep:
  classifiers: [logistic_regression, random_forest, svm]  # the paper's voters

experiments:
  preprocessing:
    description: Lexical features
    families: [lexical]
    vary:                   # each switch flipped in turn
      - {description: not tokenised, preprocess.english.tokenize: [false]}
      - {description: not trimmed, preprocess.english.trim: [false]}
      - {description: case kept, preprocess.english.lowercase: [false]}
      - {description: punctuation kept, preprocess.english.remove_punctuation: [false]}
      - {description: accents kept, preprocess.english.accents_to_ascii: [false]}
      - {description: contractions expanded, preprocess.english.expand_contractions: [true]}
      - {description: special characters spelled out, preprocess.english.spell_special_characters: [true]}
      - {description: special characters removed, preprocess.english.remove_special_characters: [true]}
      - {description: numbers removed, preprocess.english.remove_numbers: [true]}
      - {description: stop words removed, preprocess.english.remove_stop_words: [true]}
      - {description: stemmed, preprocess.english.stem: [true]}
      - {description: lemmatised, preprocess.english.lemmatize: [true]}
  features:
    description: All three families
    families: [lexical, semantic, syntactic]
    vary:                   # each group left out in turn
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
