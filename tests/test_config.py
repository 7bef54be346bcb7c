import json
from importlib.metadata import version

import pytest
from projects import RELEASED
from ruamel.yaml import YAML

from paraphrase.config import resolve
from paraphrase.memo import Memo
from paraphrase.signature import signature
from paraphrase.spec import Experiment

GRID = list(range(30))


@pytest.fixture
def check(cli, tmp_path):
    def call(key, value, fails=True):
        params = section = YAML(typ="safe").load(RELEASED / "params.yaml")
        *parents, last = key.split(".")
        for parent in parents:
            section = section[parent]
        section[last] = value
        YAML().dump(params, tmp_path / "params.yaml")
        return cli("check", tmp_path / "params.yaml", fails=fails)

    return call


@pytest.mark.parametrize(
    ("key", "value", "parts"),
    [
        ("sead", 1, ["'sead'", "choice is 'seed'"]),
        ("seed", -1, ["seed:", "greater than or equal to 0"]),
        ("format", 2, ["upgrade paraphrase"]),
        ("preprocess.english.lowercas", True, ["preprocess.english", "choice is 'lowercase'"]),
        (
            "augment.operations",
            ["random_swop"],
            ["augment.operations.0", "choice is 'random_swap'"],
        ),
        ("augment.rate", 2, ["augment.rate", "less than or equal to 1"]),
        ("features.lexicl", {}, ["features.lexicl", "choice is 'lexical'"]),
        ("features.lexical.orders", [9], ["features.lexical.orders.0"]),
        ("encoder.precision", "bf16", ["encoder.precision", "choice is 'bfloat16'"]),
        ("encoder.model", "sentence-transformers/stsb-roberta-base", ["stsb-roberta-base", "MSRP"]),
        ("sweep.classifiers", ["svm", "random_forrest"], ["choice is 'random_forest'"]),
        ("sweep.settings", {"svm": {"c": 1}}, ["sweep.settings.svm", "unknown key 'c'"]),
        ("sweep.settings", {"xgboost": {"max_dept": 2}}, ["choice is 'max_depth'"]),
        ("sweep.settings", {"lightgbm": {"num_leaves": -3}}, ["sweep.settings.lightgbm"]),
        ("experiments.exp4.settings", {"knn": {"n_neighbors": [3, 0]}}, ["exp4.settings.knn"]),
        ("experiments.exp4.settings", {"knn": {"n_neighbors": []}}, ["grid for 'n_neighbors'"]),
        ("experiments.exp1.settings", {"naive_bayes": {}}, ["none of its classifiers"]),
        ("experiments.exp1.families", ["semantc"], ["experiments.exp1.families", "is 'semantic'"]),
        ("experiments.exp1.families", [], ["exp1.families: list some"]),
        ("experiments.exp1.leave_out", ["blue_4"], ["exp1.leave_out", "choice is 'bleu_4'"]),
        ("experiments.exp3.leave_out", ["dep_f", "dep_recall", "dep_precision"], ["no feature"]),
        ("experiments.exp1.voters", 10, ["exp1.voters: 10 is more than its 9"]),
        ("experiments.exp1.voters", 0, ["experiments.exp1.voters"]),
        ("experiments.exp1.voting", "sofft", ["choice is 'soft'"]),
        ("experiments.exp1.prune_threshold", 0.1, ["has no effect without `prune: true`"]),
        ("experiments.exp1.finetune", {}, ["exp1.families: this does not apply"]),
        ("experiments.x", {"finetune": {"model": "google/flan-t5-small"}}, ["flan-t5-small"]),
        ("experiments.a b", {"families": ["mt"]}, ["'a b' must be a letter"]),
        ("experiments.EXP1", {"families": ["mt"]}, ["letter case"]),
        ("preprocess.language", "hi", ["`syntactic`", "cannot read the language 'hi'"]),
        ("experiments.exp1.preprocess", {"other": {"stem": True}}, ["reads only `english`"]),
        ("experiments.x", {"extends": "exp9"}, ["x.extends: there is no 'exp9'"]),
        ("experiments.x", {"extends": "x"}, ["circle: x extends x"]),
        ("experiments.x", {"extend": "exp1"}, ["choice is 'extends'"]),
        ("experiments.exp1.features", {"mt": {}}, ["exp1.features: 'mt' is none of its families"]),
        (
            "experiments.exp1.features",
            {"lexical": {"orders": [9]}},
            ["exp1.features.lexical.orders"],
        ),
        ("experiments.exp1.augment", {"copys": 1}, ["exp1.augment", "choice is 'copies'"]),
        ("experiments.exp1.prune", "perhaps", ["exp1.prune", "valid boolean"]),
        ("experiments.exp1.vary", {"sead": [1]}, ["exp1.vary", "choice is 'seed'"]),
        ("experiments.exp1.vary", {"seed": [1, -1]}, ["vary.seed", "variant with seed: -1"]),
        ("experiments.exp1.vary", {"seed": []}, ["'seed' has no values"]),
        ("experiments.exp1.vary", ["seed"], ["keys with lists of values"]),
        ("experiments.exp1.vary", {"encoder.input": ["surface"]}, ["change nothing in exp1"]),
        ("experiments.exp1.vary", {"settings.svm.C": [1, -1]}, ["exp1.settings.svm", "'C'"]),
        (
            "experiments.exp1.vary",
            {"seed": [*range(99)], "folds": [*range(99)]},
            ["9,801 variants"],
        ),
        ("sweep.settings", {"svm": {"C": GRID, "gamma": GRID, "tol": GRID}}, ["270,089 fits"]),
        ("experiments.exp1.corpus", {"test_share": 0.2}, ["exp1.corpus", "say which corpus"]),
        ("experiments.exp1.sweep", {"fold": 2}, ["exp1.sweep", "choice is 'folds'"]),
        ("experiments.x", {"finetune": {}, "vary": {"seed": [1, 2]}}, ["`finetune.seeds`"]),
        ("experiments.exp1.vary", {"description": ["a", "b"]}, ["can't be varied"]),
        ("experiments.exp1.vary", {"seed": [1, 2], "parser.model": [*"ab"]}, ["of parser.model "]),
        ("runtime.scheduler", "tcp://127.0.0.1:1", ["backend: dask"]),
    ],
)
def test_a_mistake_is_named_with_its_key(check, key, value, parts):
    message = check(key, value)
    assert all(part in message for part in parts), message


def test_a_grid_and_an_empty_section_are_valid(check):
    assert "is valid" in check("sweep.settings", {"svm": {"C": [1e-3, 1]}}, fails=False)
    assert "is valid" in check("prune", None, fails=False)
    assert "is valid" in check("augment", False, fails=False)


@pytest.mark.parametrize("text", ["seed: [1", "seed: 1\nseed: 2", "- 1", ""])
def test_a_broken_file_is_named(cli, tmp_path, text):
    (tmp_path / "p.yaml").write_text(text)
    assert "p.yaml" in cli("check", tmp_path / "p.yaml", fails=True)


def experiments(text):
    return resolve(YAML(typ="safe").load(text)).experiments


def test_experiments_alone_are_a_whole_file():
    spec = experiments("experiments: {a: {families: [mt], augment: true, prune: true}}")["a"].spec
    assert (spec.seed, spec.corpus.known_name, spec.augment.copies) == (42, "msrp", 2)
    assert (spec.prune.trees, spec.fits()) == (100, 9 * 11)


def test_keys_merge_one_by_one_from_the_top_level_down_but_a_corpus_is_replaced_whole():
    found = experiments("""
corpus: {file: pairs.csv, test_share: 0.5}
preprocess: {english: {stem: true, trim: false}}
features: {tfkld: {dimensions: 5, max_order: 2}}
augment: {rate: 0.3}
sweep: {folds: 4, settings: {svm: {C: 3, gamma: 1, class_weight: {0: 1, 1: 2}}}}
experiments:
  c: {extends: b, augment: true, prune: false, preprocess: {english: {trim: true}}}
  a: {families: [tfkld], description: Mine, features: {tfkld: {dimensions: 7}}, prune: {depth: 2}}
  b:
    extends: a
    corpus: {name: sample}
    augment: {copies: 4}
    sweep: {folds: 5}
    settings: {svm: {C: .inf, class_weight: {1: 9}}}
""")
    a, b, c = (found[name].spec for name in "abc")
    assert (a.corpus.test_share, a.augment, a.folds, a.prune.depth) == (0.5, None, 4, 2)
    assert (c.corpus.name, c.corpus.file, c.corpus.test_share) == ("sample", None, 0.3)
    assert (c.features["tfkld"].dimensions, c.features["tfkld"].max_order) == (7, 2)
    assert (c.augment.copies, c.augment.rate, c.prune, c.folds) == (4, 0.3, None, 5)
    assert (c.preprocess.english.stem, c.preprocess.english.trim) == (True, True)
    assert b.settings == {"svm": {"C": float("inf"), "gamma": 1, "class_weight": {1: 9}}}
    description = found["c"].variants[0].description
    assert description == "As b, with preprocess.english.trim: true, prune: false"
    assert Experiment(**json.loads(json.dumps(found["b"].model_dump(mode="json")))) == found["b"]


def test_vary_tries_every_combination_of_a_mapping_and_a_list_one_by_one(cli, tmp_path):
    text = """
corpus: {name: sample, positive: 0}
experiments:
  a:
    families: [lexical]
    classifiers: [svm]
    vary:
      - {seed: [1, 2], features.lexical.orders: [[1], [1, 2]]}
      - settings: {svm: {C: [[1, 2]]}}
      - {corpus.name: sample-hindi, augment.copies: 3}
"""
    _, *variants = (variant.spec for variant in experiments(text)["a"].variants)
    assert [(spec.seed, spec.features["lexical"].orders) for spec in variants] == [
        *((1, (1,)), (1, (1, 2)), (2, (1,)), (2, (1, 2)), (42, (1, 2, 3)), (42, (1, 2, 3)))
    ]
    last = variants[-1]
    assert (last.corpus.name, last.corpus.positive, last.augment.copies) == ("sample-hindi", "0", 3)
    (tmp_path / "p.yaml").write_text(text)
    lines = [" ".join(line.split()) for line in cli("check", tmp_path / "p.yaml").splitlines()]
    assert lines[2] == "11 fits with seed: 1, features.lexical.orders: [1]"
    assert lines[6] == "21 fits with settings.svm.C: [1, 2]"
    assert lines[-1] == "87 fits in all, at most"


def test_a_signature_differs_just_where_a_setting_in_use_does():
    found = experiments("""
experiments:
  a: {families: [lexical]}
  same: {extends: a, description: x, encoder: {input: surface}, corpus: {name: msrp}, voters: 3}
  stop: {extends: a, preprocess: {english: {remove_stop_words: true}}}
  orders: {extends: a, features: {lexical: {orders: [1]}}}
  c: {extends: a, settings: {svm: {C: 2}}}
  hard: {extends: a, voting: hard}
""")
    signatures = {name: signature(each.spec, Memo()) for name, each in found.items()}
    assert signatures.pop("same") == signatures["a"]
    assert len({each["settings"] for each in signatures.values()}) == len(signatures)
    assert signatures["a"]["scikit-learn"] == version("scikit-learn")
    assert "torch" not in signatures["a"]


def test_an_entrys_own_keys_go_over_inherited_ones_in_any_form():
    found = experiments("""
corpus: {name: sample}
experiments:
  a: {families: [mt], prune: true, classifiers: [svm, knn], folds: 5, settings: {svm: {C: 8}}}
  swept: {extends: a, sweep: {folds: 3, classifiers: [svm], settings: {svm: {C: 1}}}}
  cleared: {extends: a, settings: {svm: null}, corpus: null}
  tuned: {extends: a, finetune: {}}
  wider: {extends: a, families: [mt, overlap]}
""")
    swept, cleared, tuned = (found[name].spec for name in ("swept", "cleared", "tuned"))
    assert (swept.folds, swept.classifiers, swept.settings) == (3, ["svm"], {"svm": {"C": 1}})
    assert (cleared.settings, cleared.corpus.name) == ({}, "sample")
    assert (tuned.families, tuned.prune, tuned.fits()) == ([], None, 3)
    assert found["wider"].variants[0].description == "As a, with families: [mt, overlap]"


@pytest.mark.parametrize("order", [1, -1])
def test_a_varied_switch_and_its_varied_settings_both_hold(order):
    vary = dict([("augment", [False, True]), ("augment.copies", [1, 3])][::order])
    found = resolve({"experiments": {"a": {"families": ["mt"], "vary": vary}}}).experiments["a"]
    assert len(found.variants) == 5
    for variant in found.variants[1:]:
        copies = variant.spec.augment and variant.spec.augment.copies
        assert copies == (variant.varied["augment.copies"] if variant.varied["augment"] else None)
