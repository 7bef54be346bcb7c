import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from paraphrase import PairFeatures
from paraphrase.config import resolve
from paraphrase.errors import UserError
from paraphrase.features import featurizer
from paraphrase.features.featurizer import Featurizer
from paraphrase.features.spec import FeatureSpec
from paraphrase.learning.criterion import Criterion
from paraphrase.learning.folds import Training
from paraphrase.learning.plan import SweepPlan
from paraphrase.learning.sweep import sweep
from paraphrase.stages import select

PAIRS = [("One Dog.", "Two dogs!"), ("A cat", "Odd one"), ("Up", "Down")]
PLAIN = {"english": {"tokenize": False}}
DIVIDES = "{'f': [1 / (a.text != 'up') for a, b in pairs]}"
FAMILY = """from paraphrase import Family
class F(Family):
    k: int = 1
    def features(self):
        return {"f": "F"}
    def score(self, pairs, state, *, ascii_only):
        return %s
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def spec_of(text, file="mine.py", **section):
    Path(file).write_text(text, "utf-8")
    section = {"file": file} | section | ({} if "class" in section else {"function": "f"})
    params = {"preprocess": PLAIN, "features": {"own": section}}
    return resolve(params | {"experiments": {"e": {"families": ["own"]}}}).experiments["e"].spec


def values(text, **section):
    return Featurizer(spec_of(text, **section)).fit_texts(PAIRS).transform(PAIRS).to_dict("list")


def test_a_function_gets_the_surface_text_and_its_settings():
    text = "def f(a, b, k=1):\n    return k * sum(map(str.isupper, a + b))"
    assert values(text) == {"own": [3, 2, 2]}
    assert values(text, k=10) == {"own": [30, 20, 20]}
    assert values(text, input="text") == {"own": [0, 0, 0]}
    assert values("f = lambda a, b: {'x': a < b, 'y': len(a)}") == {"x": [1, 1, 0], "y": [8, 5, 2]}
    assert values(
        FAMILY % "{'f': [self.k * len(a.words) for a, b in pairs]}", **{"class": "F"}, k=2
    ) == {"f": [4, 4, 2]}


@pytest.mark.parametrize("value", ["float('nan')", "-float('inf')", "1e39", "None", "'3'", "[1]"])
def test_a_value_that_is_no_finite_number_names_the_line_and_the_pair(value):
    function = f"\ndef f(a, b):\n    return {value} if 'Odd' in b else 1"
    family = FAMILY % f"{{'f': [{value} if 'odd' in b.words else 1 for a, b in pairs]}}"
    for text, section, line in ((function, {}, 2), (family, {"class": "F"}, 6)):
        with pytest.raises(UserError, match=rf"mine.py, line {line}: .* not a finite") as error:
            values(text, **section)
        assert str(error.value).endswith("pair:\n  A cat\n  Odd one")


@pytest.mark.parametrize(
    ("text", "section", "message"),
    [
        ("def f(a, b):\n  return 1 / (a != 'Up')", {}, r"mine.py, line 2: ZeroD.*\n.*\n  Up"),
        ("import json\ndef f(a, b):\n  json.loads(a)", {}, r"mine.py, line 3: JSONDecodeError"),
        ("def f(a, b):\n  raise SystemExit", {}, r"mine.py, line 2: SystemExit"),
        (FAMILY % DIVIDES, {"class": "F"}, r"line 7: ZeroD.*\n.*\n  Up"),
        (FAMILY % "{'g': [1] * len(pairs)}", {"class": "F"}, r"line 6: give one value a pair"),
        (FAMILY % "{'f': [1]}", {"class": "F"}, r"line 6: give one value a pair"),
        (FAMILY % "{}", {"class": "F", "kk": 2}, r"features.own: unknown key 'kk'.* 'k'"),
        (FAMILY % "{}", {"class": "F", "k": "x"}, r"features.own.*k: Input should be"),
        ("f = max", {"weights": {1: 2}}, r"features.own: .*quote every key"),
        ("import sys\nsys.path.append('lib')\nimport tools_", {}, r"tools_ through sys.path"),
        ("class F: pass", {"class": "F"}, r"must extend paraphrase.Family"),
        ("def g(a, b): pass", {}, r"mine.py has no 'f'. It defines: g"),
        ("\ndef f(a, b)\n  pass", {}, r"features.own: mine.py, line 2: expected ':'"),
        ("\nimport not_here", {}, r"mine.py, line 2: ModuleNotFoundError"),
        ("\nimport json\njson.nothing", {}, r"mine.py, line 3: AttributeError"),
        ("f = lambda a, b: 1", {"k": 1}, r"unexpected keyword argument 'k'"),
        ("f = lambda a, b: {a: 1}", {}, r"same features for every pair"),
        ("f = lambda a, b: {}", {}, r"gave no feature"),
        ("f = lambda a, b: {'label': 1}", {}, r"'label' can't name a feature"),
        ("f = lambda a, b: {'_x': 1}", {}, r"'_x' can't name a feature"),
    ],
)  # fmt: skip
def test_faults_are_named(text, section, message):
    with pytest.raises(UserError, match=message):
        values(text, **section)


def test_names_must_agree_across_chunks(monkeypatch):
    monkeypatch.setattr(featurizer, "CHUNK", 2)
    with pytest.raises(UserError, match=r"\['x'\], then \['y'\].\n.*\n  Up"):
        values("f = lambda a, b: {'y' if a == 'Up' else 'x': 1}")


@pytest.mark.parametrize(
    ("features", "message"),
    [
        ({"lexical": {"file": "mine.py", "function": "f"}}, "not as a built-in one"),
        ({"own": {"file": "mine.py"}}, "either a `function` or a `class`"),
        ({"own": {"function": "f"}}, "give one `file`"),
        ({"own": {"file": "none.py", "function": "f"}}, "There is no file none.py"),
        ({"own": {}}, "needs a `file` or `columns`"),
        ({"own": {"columns": ["label"]}}, "'label' can't name a feature"),
        ({"own": {"columns": ["score"]}}, "msrp has no column score"),
    ],
)
def test_bad_sections_are_named(features, message):
    with pytest.raises(UserError, match=message):
        resolve({"features": features, "experiments": {"e": {"families": list(features)}}})


@pytest.mark.parametrize("file", ["numbers.py", "regex.py", "my idea.v2.py"])
def test_a_file_may_have_any_name_and_hides_no_module(file):
    text = "import numbers, regex\nf = lambda a, b: isinstance(regex.I, numbers.Integral)"
    assert values(text, file=file) == {"own": [1, 1, 1]}


def test_imported_modules_travel_with_the_file_and_each_version_keeps_its_own(tmp_path):
    Path("lib/pack").mkdir(parents=True)
    Path("lib/pack/first.py").write_text("from .second import N")
    specs = []
    for n in (1, 2):
        Path("lib/pack/second.py").write_text(f"N = {n}")
        specs.append(spec_of("def f(a, b):\n  from pack.first import N\n  return N", "lib/mine.py"))
    jobs = [Featurizer(spec).fit_texts(PAIRS) for spec in (*specs, specs[0])]
    assert [job.transform(PAIRS)["own"][0] for job in jobs] == [1, 2, 1]

    (tmp_path / "worker").mkdir()
    script = (
        "import pickle, sys; from paraphrase.features.featurizer import Featurizer\n"
        f"job = Featurizer(pickle.load(sys.stdin.buffer)).fit_texts({PAIRS})\n"
        f"print(job.transform({PAIRS})['own'][0])"
    )
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, input=pickle.dumps(specs[1]), cwd="worker") == b"2.0\n"


def test_the_signature_follows_data_files():
    found = []
    for words in ("a", "b"):
        Path("words.txt").write_text(words)
        found.append(spec_of("f = max", deps=["words.txt"]).features["own"].signature())
    assert found[0]["mine.py"] == found[1]["mine.py"]
    assert found[0]["words.txt"] != found[1]["words.txt"]


def test_clashing_names_and_patterns_that_match_nothing_are_refused():
    job = select.Job.model_construct(learned={"a": [], "b": ["z"]}, awaited=["x*"])
    select._check_names(job, {"a": ["xx"], "b": ["y"]})
    with pytest.raises(UserError, match="a and b both have a feature 'z'"):
        select._check_names(job, {"a": ["xx", "z"], "b": []})
    with pytest.raises(UserError, match=r"no feature is 'x\*'"):
        select._check_names(job, {"a": ["y"], "b": []})


def test_a_family_that_learns_from_labels_stays_at_chance_on_random_ones(documented, workers):
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=400)
    pairs = [tuple(" ".join(f"w{n}" for n in rng.integers(3000, size=8)) for _ in "ab") for _ in y]
    spec = spec_of(documented["python"][1], **{"class": "Memory"})
    table = Featurizer(spec).fit_texts(pairs).transform(pairs)
    plan = SweepPlan(
        seed=1, folds=5, classifiers={"logistic_regression": {}}, learned=spec.features
    )
    swept = sweep(Training.of(table, y), table[:1], plan, workers)
    assert (
        43 < Criterion().mean(swept.outcomes["logistic_regression"].held_out, y, swept.folds) < 57
    )

    transformer = PairFeatures("own", {"file": "mine.py", "class": "Memory"}, PLAIN).fit(pairs, y)
    assert ((transformer.transform(pairs)["unshared_words"] > 0.5) == y).mean() > 0.95  # It can.


def test_a_learner_that_would_load_differently_is_not_saved(documented, workers):
    text = documented["python"][1].replace(
        "return self\n", "self.k = {True: 1, False: 0}; return self\n"
    )
    text = text.replace("return (last +", "return len(self.k) * (last +")
    spec, y = spec_of(text, **{"class": "Memory"}), np.arange(30) % 2
    table = Featurizer(spec).fit_texts(PAIRS).transform(PAIRS * 10)
    chosen = {"logistic_regression": {}}
    plan = SweepPlan(seed=1, folds=2, classifiers=chosen, learned=spec.features, saved=True)
    swept = sweep(Training.of(table, y), table[:1], plan, workers)
    assert "a loaded copy answers differently" in swept.learners["own"]


def test_material_is_the_same_stored_or_not_and_in_either_order_if_symmetric(documented):
    text = documented["python"][1].replace("sorted(set(a.words) ^ set(b.words))", "tuple(a.words)")
    spec = spec_of(text, **{"class": "Memory"}).model_copy(update={"symmetric": True})
    featurizer, family = Featurizer(spec).fit_texts(PAIRS), spec.features["own"]
    featurizer.transform([(b, a) for a, b in PAIRS]).to_parquet("swapped.parquet")
    for table in (featurizer.transform(PAIRS), pd.read_parquet("swapped.parquet")):
        assert family._as_given(table)["_unshared"].tolist() == [
            ["one", "dog."],
            ["a", "cat"],
            ["down"],
        ]


def test_a_learners_fault_names_its_line_and_row(documented):
    text = documented["python"][1].replace(
        "return (last +", "return 1 / ('up' not in words) * (last +"
    )
    line = 1 + text[: text.index("1 / ('up'")].count("\n")
    spec = FeatureSpec(features=spec_of(text, **{"class": "Memory"}).features, preprocess=PLAIN)
    table, family = Featurizer(spec).fit_texts(PAIRS).transform(PAIRS), spec.features["own"]
    learner = family.learn(table, np.array([0, 1, 1]), 0)
    with pytest.raises(UserError, match=rf"mine.py, line {line}: ZeroD.*\n.* in row 3"):
        family.apply(learner, table)


def test_the_transformer_takes_a_function_and_columns():
    Path("mine.py").write_text("f = lambda a, b: {'x': len(a)}")
    transformer = PairFeatures("own", {"file": "mine.py", "function": "f"}, PLAIN).fit(PAIRS)
    assert transformer.get_feature_names_out().tolist() == ["x"]
    table = pd.DataFrame(PAIRS, [7, 8, 9], ["sentence1", "sentence2"]).assign(n=[1, 2, 3])
    found = PairFeatures("own", {"columns": ["n"]}, PLAIN).fit_transform(table)
    pd.testing.assert_frame_equal(found, table[["n"]].astype(float))
