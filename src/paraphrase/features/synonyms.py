"""Matching words through the synsets that preprocessing looked up."""

from paraphrase.text.sentence import Sentence


def shared_words(sentence: Sentence, other: Sentence) -> set[str]:
    """The words of `sentence` that are in `other`, or have a synset in common with a word of it."""
    words = sentence.words
    shared = set(words).intersection(other.words)
    if sentence.senses and other.senses:
        synsets = set().union(*other.senses)
        for word, senses in zip(words, sentence.senses, strict=True):
            if not synsets.isdisjoint(senses):
                shared.add(word)
    return shared
