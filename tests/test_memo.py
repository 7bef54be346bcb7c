import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from projects import SAMPLES

from paraphrase.features.featurizer import Featurizer
from paraphrase.features.spec import FeatureSpec
from paraphrase.memo import Memo
from paraphrase.runtime import RuntimeSettings, Workers
from paraphrase.text.pairs import as_pairs

VALUES = {"small": b"value" * 9, "large": np.random.default_rng(0).bytes(100_000)}


def recalled(folder):
    """The keys whose values had to be made again."""
    memo, made = Memo(folder, 10**9), []
    for key, value in VALUES.items():
        assert memo.recall(key, lambda key=key: made.append(key) or VALUES[key]) == value
    memo._store.close()
    return made


@pytest.mark.parametrize("damage", ["flipped", "cut", "deleted"])
@pytest.mark.parametrize("pattern", ["*.val", "cache.db"])
def test_a_damaged_entry_is_a_miss_and_is_mended(tmp_path, pattern, damage):
    assert recalled(tmp_path) == ["small", "large"]
    assert recalled(tmp_path) == []
    [file] = tmp_path.rglob(pattern)
    data = file.read_bytes()
    flipped = data.replace(b"valuevalue", b"valueVALUE").replace(VALUES["large"][:9], b"123456789")
    file.write_bytes(flipped if damage == "flipped" else data[: len(data) // 3])
    if damage == "deleted":
        file.unlink()
    (tmp_path / "notes.txt").write_text("mine")
    assert recalled(tmp_path)
    assert recalled(tmp_path) == []
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_full_disk_costs_time_only(tmp_path):
    program = f"""
import pathlib, resource
from paraphrase.memo import Memo
resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
memo = Memo(pathlib.Path({str(tmp_path)!r}), 10**9)
for size in [*range(20_000, 20_050), 300_000] * 2:
    assert memo.recall(str(size), lambda: b"x" * size) == b"x" * size
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("costs time only")) == (0, 1), done.stderr
    assert recalled(tmp_path) == ["small", "large"]


def test_the_memo_keeps_to_its_limit_and_can_be_turned_off(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAPHRASE_MEMO", str(tmp_path))
    RuntimeSettings(memo=False).open_memo().put(VALUES.items())
    assert not list(tmp_path.iterdir())
    memo = RuntimeSettings(memo_gigabytes=0.002).open_memo()
    for number in range(60):
        memo.put([(str(number), VALUES["large"])])
    assert memo.get("59")
    assert sum(file.stat().st_size for file in tmp_path.rglob("*.val")) <= 2_000_000


def test_a_gpus_values_are_not_the_cpus(tmp_path, monkeypatch):
    keys = set()
    for device in ("cpu", "cuda"):
        monkeypatch.setenv("PARAPHRASE_DEVICE", device)
        keys.add(Memo(tmp_path).key([], []))
    assert len(keys) == 2


def test_a_switch_encodes_only_the_sentences_it_alters_and_switching_back_none(
    tmp_path, monkeypatch
):
    from tiny_models import tiny_encoder

    from paraphrase.models import encoder

    pairs = as_pairs(pd.read_csv(SAMPLES / "english-test.tsv", sep="\t"))
    pairs.append(("Room 12 is free.", "Nobody is in that room."))
    model, encoded, encode = str(tiny_encoder(tmp_path / "model")), [], encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda t, s: encoded.extend(t) or encode(t, s))

    def table(memo, **english):
        encoded.clear()
        spec = FeatureSpec(
            preprocess={"english": {"tokenize": False, **english}},
            encoder={"model": model},
            features={"semantic": {"measures": ["embedding"]}},
        )
        return Featurizer(spec, workers=Workers(memo=memo)).fit([]).transform(pairs)

    memo = Memo(tmp_path / "memo", 10**9)
    first = table(memo)
    assert len(encoded) == 102
    switched = table(memo, remove_numbers=True)
    assert "room is free." in encoded
    assert len(encoded) < 30
    assert table(memo).equals(first)
    assert not encoded
    assert table(Memo(), remove_numbers=True).equals(switched)


def test_a_pair_is_read_once_whatever_the_probe(tmp_path, tiny_model, monkeypatch):
    def table(**settings):
        spec = FeatureSpec(
            preprocess={"english": {"tokenize": False}},
            features={"entailment": {"model": tiny_model, **settings}},
        )
        workers = Workers(memo=Memo(tmp_path, 10**9))
        return Featurizer(spec, workers=workers).transform([("One here.", "Another there.")])

    first, second = table(), table(layers=[2], pooling=["max"])
    assert not second.equals(first)
    assert table(kept_layers=[2, -2]).equals(first)
    monkeypatch.delattr("paraphrase.models.cross_encoder.load_cross_encoder")
    assert table(probe_c=5).equals(first)
    assert table(layers=[2], kept_layers=[-2, 2], pooling=["max"]).equals(second)
    with pytest.raises(ValueError, match="must be among `kept_layers`"):
        table(kept_layers=[2])
