"""Refuse experiments that do not suit the corpus. Every slow stage comes after this one."""

from collections import Counter

import pyarrow.parquet as pq

from paraphrase.learning.vetting import Demands, vet_settings, vet_size
from paraphrase.resources.contamination import refuse_contaminated
from paraphrase.stages.common import CORPUS_INFO, TRAIN_LABELS, VETTED, inputs_path, read_json, run


def main() -> None:
    demands = Demands(**read_json(inputs_path("vet")))
    vet_size(demands, Counter(pq.ParquetFile(TRAIN_LABELS).read()["label"].to_pylist()))
    if read_json(CORPUS_INFO)["from_msrp"]:
        for model in demands.models:
            refuse_contaminated(model)
    vet_settings(demands)
    VETTED.write_bytes(b"The experiments suit the corpus.\n")


if __name__ == "__main__":
    run(main)
