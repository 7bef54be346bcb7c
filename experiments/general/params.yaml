# The head of the detector `general`. docs/general.md has the method.
seed: 0

sets:
  folders: [../../data/raw, ../../../shared/data]   # where the corpora are looked for
  train:                    # the head learns from these alone
    paws_dev: {paths: [paws/dev.tsv]}
    written:
      paths:
        - pairs/cards.tsv
        - pairs/chat.tsv
        - pairs/everyday.tsv
        - pairs/news.tsv
        - pairs/nonsense.tsv
        - pairs/passages.tsv
        - pairs/posts.tsv
        - pairs/reference.tsv
        - pairs/relations.tsv
        - pairs/scenes.tsv
        - pairs/short.tsv
        - pairs/study.tsv
        - pairs/wire.tsv
  development:              # for comparing settings
    msrp_train: {paths: [msrp/msr_paraphrase_train.txt], sample: 1200}
    parade_validation:
      paths: [parade/PARADE_validation.txt]
      read: {sentence1: Definition1, sentence2: Definition2, label: Binary labels}
    pit_dev:
      paths: [pit2015/dev.data]
      sample: 1600
      read:
        header: false
        sentence1: 3
        sentence2: 4
        label: 5
        merge: {"1": ["(3, 2)", "(4, 1)", "(5, 0)"], "0": ["(1, 4)", "(0, 5)"]}
        leave_out: ["(2, 3)"]
  test:
    paws: {paths: [paws/test.tsv]}
    challenge: {paths: [challenge.tsv]}
    msrp: {paths: [msrp/msr_paraphrase_test.txt]}
    parade:
      paths: [parade/PARADE_test.txt]
      read: {sentence1: Definition1, sentence2: Definition2, label: Binary labels}
    pit:
      paths: [pit2015/test.data]
      read:
        header: false
        sentence1: 3
        sentence2: 4
        label: 5
        merge: {"1": [4, 5], "0": [0, 1, 2]}
        leave_out: [3]

layers: [9, 11]             # of the frozen network's 12, whose token states the head reads

head:
  file: ../../src/paraphrase/general/head.safetensors
  members: 5                # each leaves out one fold, and their log-odds are averaged
  units: 48
  epochs: 3
  rate: 0.003
  decay: 0.1
  dropout: 0.2
  weights: {written: 0.4}   # of a set's pairs in the loss; otherwise 1
  near_misses:              # the target for these kinds of non-paraphrase; otherwise 0
    {added: 0.15, number: 0.08, name: 0.08, unstated: 0.08, roles: 0.05, opposite: 0.03, negation: 0.03}
  margin: 0.75              # added to the calibrated log-odds

answers: short-answers/file_information.csv
reports: ../../reports/general
