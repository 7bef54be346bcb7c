# The paper's experiments on four corpora, by parameters alone. The keys are those of
# ../../params.yaml.
format: 1
corpus: &msrp
  name: msrp
  folders: &folders [../../data/raw, ../../../shared/data]
sweep:
  folds: 5                  # up to 30,000 rows make ten slow

# The report tests the paper's claims on each corpus's ids, which share a prefix.
experiments:
  msrp_exp1:                # MSRP keeps the main pipeline's ten folds, and so its figures
    description: Lexical features
    families: [lexical]
    folds: 10
  msrp_exp2:
    description: Semantic features
    families: [semantic]
    folds: 10
  msrp_exp3:
    description: Syntactic features
    families: [syntactic]
    folds: 10
  msrp_exp4:
    description: All three families, pruned
    families: [lexical, semantic, syntactic]
    prune: true
    folds: 10
  msrp_exp4_unpruned:
    description: All three families
    families: [lexical, semantic, syntactic]
    folds: 10
  msrp_exp5:
    description: As exp4, with EDA
    families: [lexical, semantic, syntactic]
    prune: true
    augment: true
    folds: 10

  paws_exp1:
    description: Lexical features
    corpus: &paws {name: paws, folders: *folders}
    families: [lexical]
  paws_exp2:
    description: Semantic features
    corpus: *paws
    families: [semantic]
  paws_exp3:
    description: Syntactic features
    corpus: *paws
    families: [syntactic]
  paws_exp4:
    description: All three families, pruned
    corpus: *paws
    families: [lexical, semantic, syntactic]
    prune: true
  paws_exp4_unpruned:
    description: All three families
    corpus: *paws
    families: [lexical, semantic, syntactic]
  paws_exp5:
    description: As exp4, with EDA
    corpus: *paws
    families: [lexical, semantic, syntactic]
    prune: true
    augment: true

  parade_exp1:
    description: Lexical features
    corpus: &parade {name: parade, folders: *folders}
    families: [lexical]
  parade_exp2:
    description: Semantic features
    corpus: *parade
    families: [semantic]
  parade_exp3:
    description: Syntactic features
    corpus: *parade
    families: [syntactic]
  parade_exp4:
    description: All three families, pruned
    corpus: *parade
    families: [lexical, semantic, syntactic]
    prune: true
  parade_exp4_unpruned:
    description: All three families
    corpus: *parade
    families: [lexical, semantic, syntactic]
  parade_exp5:
    description: As exp4, with EDA
    corpus: *parade
    families: [lexical, semantic, syntactic]
    prune: true
    augment: true

  pan_exp1:
    description: Lexical features
    corpus: &pan {name: pan, folders: *folders}
    families: [lexical]
  pan_exp2:
    description: Semantic features
    corpus: *pan
    families: [semantic]
  pan_exp3:
    description: Syntactic features
    corpus: *pan
    families: [syntactic]
  pan_exp4:
    description: All three families, pruned
    corpus: *pan
    families: [lexical, semantic, syntactic]
    prune: true
  pan_exp4_unpruned:
    description: All three families
    corpus: *pan
    families: [lexical, semantic, syntactic]
  pan_exp5:
    description: As exp4, with EDA
    corpus: *pan
    families: [lexical, semantic, syntactic]
    prune: true
    augment: true

transfer:                   # each exp4 on the other three test sets, and general on all
  msrp_on_paws: {file: data/detectors/msrp_exp4.zip, corpus: *paws}
  msrp_on_parade: {file: data/detectors/msrp_exp4.zip, corpus: *parade}
  msrp_on_pan: {file: data/detectors/msrp_exp4.zip, corpus: *pan}
  paws_on_msrp: {file: data/detectors/paws_exp4.zip, corpus: *msrp}
  paws_on_parade: {file: data/detectors/paws_exp4.zip, corpus: *parade}
  paws_on_pan: {file: data/detectors/paws_exp4.zip, corpus: *pan}
  parade_on_msrp: {file: data/detectors/parade_exp4.zip, corpus: *msrp}
  parade_on_paws: {file: data/detectors/parade_exp4.zip, corpus: *paws}
  parade_on_pan: {file: data/detectors/parade_exp4.zip, corpus: *pan}
  pan_on_msrp: {file: data/detectors/pan_exp4.zip, corpus: *msrp}
  pan_on_paws: {file: data/detectors/pan_exp4.zip, corpus: *paws}
  pan_on_parade: {file: data/detectors/pan_exp4.zip, corpus: *parade}
  general_on_msrp: {file: general, corpus: *msrp}
  general_on_paws: {file: general, corpus: *paws}
  general_on_parade: {file: general, corpus: *parade}
  general_on_pan: {file: general, corpus: *pan}

report:
  title: The paper's claims on four corpora
  notes:
    - >-
      PAWS was built so that paraphrases and other pairs share nearly all their words. Its
      experiments train on the 8,000 pairs of dev.tsv, so their scores cannot be set beside
      published ones, which use the far larger training set. They may also be telling apart the
      ways in which its pairs were generated, which is no skill at judging meaning.
    - >-
      PARADE holds definitions of computer-science terms, where overlap misleads. PAN's pairs come
      from a plagiarism corpus, and a heuristic inferred its test labels.
    - >-
      general learned from PAWS's dev.tsv. Its settings were chosen with MSRP's training set and
      PARADE's validation set in view.
