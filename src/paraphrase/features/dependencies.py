"""A parse as dependency triples."""

from paraphrase.text.sentence import Sentence


def dependency_triples(sentence: Sentence) -> set[tuple[str, str, str]]:
    """The distinct (dependent, head, relation) triples. A root is its own head."""
    if sentence.parse is None:
        raise ValueError("Dependency features need parsed sentences.")
    words, _, heads, relations = sentence.parse
    return {
        (word, words[head], relation)
        for word, head, relation in zip(words, heads, relations, strict=True)
    }
