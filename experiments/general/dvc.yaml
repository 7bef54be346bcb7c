# Rebuilds the head of the detector `general`, and scores it. docs/general.md has the method.
vars:
  - code: ../../src/paraphrase/general
  - compare: ../../src/paraphrase/compare
  - int8: ../../src/paraphrase/models/int8.py

stages:
  # It runs every time, since the corpora lie outside the repository.
  gather:
    cmd: python -P -m paraphrase.general.study gather
    always_changed: true
    params: [seed, sets]
    outs: [data/known.parquet, data/tests.parquet]
  read:
    cmd: python -P -m paraphrase.general.study read
    params: [layers]
    deps:
      - data/known.parquet
      - ${code}/study/read.py
      - ${code}/reader.py
      - ${code}/network.py
      - ${int8}
    outs:
      - data/states.npy: {cache: false}   # 6 GB
      - data/readings.npz
  train:
    cmd: python -P -m paraphrase.general.study train
    params: [seed, layers, head]
    deps:
      - data/known.parquet
      - data/states.npy
      - data/readings.npz
      - ${code}/study/train.py
      - ${code}/head.py
    outs:
      - ${head.file}: &kept {cache: false, persist: true}   # git holds these
      - data/held_out.parquet
  score:
    cmd: python -P -m paraphrase.general.study score
    deps:
      - data/tests.parquet
      - ${head.file}
      - ${code}/study/score.py
      - ${code}/judge.py
      - ${code}/head.py
      - ${code}/reader.py
      - ${code}/network.py
      - ${int8}
    outs: [data/scored.parquet]
  answers:
    cmd: python -P -m paraphrase.general.study answers
    params: [answers]
    deps:
      - ${head.file}
      - ${code}/study/answers.py
      - ${code}/detector.py
      - ${compare}/comparison.py
      - ${compare}/document.py
      - ${compare}/verbatim.py
      - ${compare}/shortlist.py
      - ${compare}/reworded.py
    outs: [data/answers.parquet]
  report:
    cmd: python -P -m paraphrase.general.study report
    deps:
      - data/held_out.parquet
      - data/scored.parquet
      - data/answers.parquet
      - ${code}/study/report.py
    outs:
      - ${reports}/README.md: *kept
      - ${reports}/index.html: *kept
      - ${reports}/.report-files: *kept
      - ${reports}/tables: *kept
      - ${reports}/figures: *kept
      - ${reports}/predictions: *kept
    metrics:
      - ${reports}/metrics.json: *kept
