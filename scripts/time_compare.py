"""Time `paraphrase compare` on 100 suspects of a page each, against 100 and 1,000 such sources.

Usage: python scripts/time_compare.py FOLDER, where FOLDER holds msrp/, pan-pairs/ and paws/.
Each suspect is made of the partners of one source's sentences.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from paraphrase.corpus.read import read_pairs

WORDS, SUSPECTS = 500, 100


def pages(pairs: Iterable[tuple[str, str]]) -> Iterator[list[str]]:
    page = []
    for pair in pairs:
        page.append(pair)
        if sum(len(first.split()) for first, _ in page) >= WORDS:
            yield [" ".join(side) for side in zip(*page, strict=True)]
            page = []


data, names = Path(sys.argv[1]), ["msrp/msr_paraphrase_train.txt", "paws/dev.tsv", "paws/test.tsv"]
sources = [[data / f"pan-pairs/pan-train_s{n}.txt" for n in (1, 2)], *(data / n for n in names)]
tables = [read_pairs(source, labels=False).pairs for source in sources]
texts = list(pages(p for t in tables for p in zip(t["sentence1"], t["sentence2"], strict=True)))
for count in (SUSPECTS, 10 * SUSPECTS):
    with tempfile.TemporaryDirectory() as folder:
        for side, (name, size) in enumerate({"sources": count, "suspects": SUSPECTS}.items()):
            Path(folder, name).mkdir()
            for number in range(size):
                Path(folder, name, f"{number}.txt").write_text(texts[number][side], "utf-8")
        start = time.perf_counter()
        command = ["paraphrase", "compare", "sources", "suspects"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        print(f"{count:,} sources: {time.perf_counter() - start:.0f} s", flush=True)
