import pandas as pd

from paraphrase.corpus.sentences import sentence_numbers


def test_case_spacing_and_punctuation_do_not_make_another_sentence():
    rows = [("He left.", "वह गया।"), ("वह  गया|", "he left"), ("दिन", "दान")]
    numbers = sentence_numbers(pd.DataFrame(rows, columns=["sentence1", "sentence2"]))
    assert numbers.tolist() == [[0, 1], [1, 0], [2, 3]]
