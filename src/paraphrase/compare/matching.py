"""Shortlisting sentence pairs by embedding, and keeping those that a detector accepts."""

import re
from typing import NamedTuple

import numpy as np

from paraphrase.corpus.limits import check_sentence
from paraphrase.detector.manifest import Steps
from paraphrase.detector.model import Detector
from paraphrase.errors import UserError
from paraphrase.models.encoder import encode
from paraphrase.models.readability import require_readable
from paraphrase.progress import note, progress
from paraphrase.runtime import chunks
from paraphrase.text.words import has_words, segment

MAX_SENTENCES = 20_000
MIN_WORDS = 4  # Shorter sentences, such as headings, match by chance.
CHUNK = 500


class Match(NamedTuple):
    suspect: int
    source: int
    """Both are positions among their document's sentences."""

    similarity: float
    probability: float


def split_sentences(text: str, name: str) -> list[str]:
    """A blank line ends a sentence too, but a single line break does not."""
    import spacy

    splitter = spacy.blank("en")  # Its rules know English abbreviations, and the danda.
    splitter.add_pipe("sentencizer")
    splitter.max_length = len(text) + 1
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", text))
    sentences = [s.text for doc in splitter.pipe(filter(None, paragraphs)) for s in doc.sents]
    sentences = list(filter(has_words, sentences))
    if not sentences:
        raise UserError(f"{name} holds no text.")
    if len(sentences) > MAX_SENTENCES:
        raise UserError(
            f"{name} has {len(sentences):,} sentences, and the limit is {MAX_SENTENCES:,}. "
            "Compare it a part at a time."
        )
    for number, sentence in enumerate(sentences, 1):
        check_sentence(sentence, f"Sentence {number} of {name}")
    return sentences


def _comparable(sentences: list[str], detector: Detector, name: str) -> list[int]:
    long = [i for i, text in enumerate(sentences) if len(segment(text).split()) >= MIN_WORDS]
    objections = {i: detector.objection((sentences[i], sentences[i])) for i in long}
    kept = [i for i in long if not objections[i]]
    if not kept:
        reason = objections[long[0]] if long else f"None has {MIN_WORDS} words or more."
        raise UserError(f"No sentence of the {name} can be compared. {reason}")
    if skipped := len(sentences) - len(kept):
        note(
            f"{skipped:,} of the {name}'s {len(sentences):,} sentences cannot be compared: "
            f"under {MIN_WORDS} words, or in a language that the detector cannot read."
        )
    return kept


def _embed(sentences: list[str], steps: Steps) -> np.ndarray:
    encoder = steps.embedding
    readers = encoder.readers() if steps.text.check_language else []
    require_readable(readers, [(sentence, sentence) for sentence in sentences], "sentences")
    batches = progress(list(chunks(sentences, CHUNK)), "encoding", unit="batch")
    return np.concatenate([encode(batch, encoder) for batch in batches])


def find_matches(
    source: list[str],
    suspect: list[str],
    detector: Detector,
    *,
    candidates: int,
    min_similarity: float,
) -> list[Match]:
    """Each suspect sentence's most probable source, where the detector calls it a paraphrase.

    Training corpora hold only related pairs, so a detector's verdict on unrelated ones means
    little. `min_similarity` keeps those from it.
    """
    sources = _comparable(source, detector, "source")
    suspects = _comparable(suspect, detector, "suspect")
    steps = detector.manifest.steps
    known = _embed([source[i] for i in sources], steps)
    shortlist = []
    for i, vector in zip(suspects, _embed([suspect[i] for i in suspects], steps), strict=True):
        cosines = known @ vector
        close = np.flatnonzero(cosines >= min_similarity)
        nearest = close[np.argsort(-cosines[close], kind="stable")[:candidates]]
        shortlist += [(i, sources[j], float(cosines[j])) for j in nearest]

    scores = detector.predict_proba([(source[j], suspect[i]) for i, j, _ in shortlist])
    best: dict[int, Match] = {}
    chances, verdicts = scores[:, detector.positive_index], detector.decide(scores)
    for (i, j, cosine), chance, verdict in zip(shortlist, chances, verdicts, strict=True):
        match, accepted = Match(i, j, cosine, float(chance)), verdict == detector.positive_index
        if accepted and (i not in best or match.probability > best[i].probability):
            best[i] = match
    return list(best.values())
