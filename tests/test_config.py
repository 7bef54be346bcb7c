import pytest
from projects import REPO
from ruamel.yaml import YAML


@pytest.fixture
def check(cli, tmp_path):
    def call(key, value, fails=True):
        params = section = YAML(typ="safe").load(REPO / "params.yaml")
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
        ("experiments.exp1.families", [], ["list its `families`"]),
        ("experiments.exp1.leave_out", ["blue_4"], ["exp1.leave_out", "choice is 'bleu_4'"]),
        ("experiments.exp3.leave_out", ["dep_f", "dep_recall", "dep_precision"], ["no feature"]),
        ("experiments.exp1.voters", 10, ["exp1.voters: 10 is more than its 9"]),
        ("experiments.exp1.voters", 0, ["experiments.exp1.voters"]),
        ("experiments.exp1.voting", "sofft", ["choice is 'soft'"]),
        ("experiments.exp1.prune_threshold", 0.1, ["no effect without `prune: true`"]),
        ("experiments.exp1.finetune", {}, ["`families` does not apply"]),
        ("experiments.x", {"finetune": {"model": "google/flan-t5-small"}}, ["flan-t5-small"]),
        ("experiments.a b", {"families": ["mt"]}, ["'a b' must be a letter"]),
        ("experiments.EXP1", {"families": ["mt"]}, ["letter case"]),
        ("preprocess.language", "hi", ["'syntactic'", "cannot read language 'hi'"]),
        ("runtime.scheduler", "tcp://127.0.0.1:1", ["backend: dask"]),
    ],
)
def test_a_mistake_is_named_with_its_key(check, key, value, parts):
    message = check(key, value)
    assert all(part in message for part in parts), message


def test_a_grid_and_an_empty_section_are_valid(check):
    assert "is valid" in check("sweep.settings", {"svm": {"C": [1e-3, 1]}}, fails=False)
    assert "is valid" in check("prune", None, fails=False)


@pytest.mark.parametrize("text", ["seed: [1", "seed: 1\nseed: 2", "- 1", ""])
def test_a_broken_file_is_named(cli, tmp_path, text):
    (tmp_path / "p.yaml").write_text(text)
    assert "p.yaml" in cli("check", tmp_path / "p.yaml", fails=True)
