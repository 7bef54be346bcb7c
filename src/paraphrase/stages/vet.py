"""Refuse any experiment that does not suit its corpus. Stages call this before slow work.

No stage declares the file that it reads, since a refusal changes no result.
"""

from paraphrase.learning.settings import ClassifierSettings
from paraphrase.learning.vetting import vet_settings, vet_size
from paraphrase.memo import Memo
from paraphrase.resources.contamination import refuse_contaminated
from paraphrase.spec import Experiment, Record
from paraphrase.stages import read
from paraphrase.stages.layout import CORPORA, plan_path, read_json


class Demands(Record):
    shared: ClassifierSettings
    experiments: list[Experiment]


def vet(memo: Memo) -> None:
    demands = Demands(**read_json(plan_path("vet")))
    for experiment in demands.experiments:
        for spec in (variant.spec for variant in experiment.variants):
            folder = CORPORA / read.Job.of(spec.corpus, spec.seed).key
            vet_size(experiment.id, spec, read_json(folder / "classes.json"))
            if read_json(folder / "info.json")["from_msrp"]:
                refuse_contaminated(*spec.models())
    vet_settings(demands.shared, demands.experiments, memo)
