"""A synset for each content word, by Lesk's overlap of context and definition."""

from paraphrase.models.synsets import load_synsets
from paraphrase.text.sentence import Parse

# Auxiliaries are left out: WordNet knows "will" and "can" only as other verbs.
WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def lesk(parse: Parse) -> dict[str, list[int]]:
    """The sentence's synsets by part of speech. As in NLTK, a tie goes to the first sense."""
    context = set(parse.words)
    found: dict[str, list[int]] = {pos: [] for pos in WORDNET_POS.values()}
    for word, tag in zip(parse.words, parse.tags, strict=True):
        if (pos := WORDNET_POS.get(tag)) and (senses := load_synsets(pos).senses(word)):
            found[pos].append(max(senses, key=lambda sense: len(context & sense[1]))[0])
    return found
