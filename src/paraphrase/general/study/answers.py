"""`compare` on Clough and Stevenson's short answers, each against its own task's source."""

import re

import pandas as pd

from paraphrase.compare.comparison import compare_documents
from paraphrase.general.detector import General
from paraphrase.general.study.settings import ANSWERS, Study


def _containment(answer: str, source: str) -> float:
    """The baseline: the share of the answer's distinct words that the source has."""
    ours, theirs = (set(re.findall(r"\w+", text.lower())) for text in (answer, source))
    return len(ours & theirs) / len(ours)


def run(study: Study) -> None:
    listing, detector, rows = study.sets.find(study.answers), General(study.head.file), []
    for file, task, category in pd.read_csv(listing).itertuples(index=False):
        if category != "orig":
            source = listing.with_name(f"orig_task{task}.txt")
            found = compare_documents(source, listing.with_name(file), detector)
            [shares] = found.summary.drop(columns=["suspect", "source"]).to_dict("records")
            baseline = _containment(found.suspects[0].document.text, found.sources[0].text)
            rows.append({"answer": file, "category": category, **shares, "baseline": baseline})
    pd.DataFrame(rows).to_parquet(ANSWERS)
