"""Preprocess each distinct sentence."""

import json
from functools import partial

from paraphrase.paramfile import ParamFile
from paraphrase.resources.checksum import describe_local
from paraphrase.runtime import RuntimeSettings, start_workers
from paraphrase.stages.common import describe, run, skip, store_path
from paraphrase.stages.store import fill, raw_sentences
from paraphrase.text.preprocess import preprocess
from paraphrase.text.settings import PreprocessSettings


def _work(settings: PreprocessSettings, texts: list[str]) -> tuple[list[str], int]:
    found = preprocess(texts, settings)
    return [
        json.dumps({"surface": s.surface, "text": s.text, "senses": s.senses}) for s in found
    ], 0


def main(part: str) -> None:
    if skip("text", part, store_path("text", part)):
        return
    params = ParamFile()
    settings = params.section("preprocess", PreprocessSettings)
    settings.fetch()
    names = ", ".join(describe_local(path) for path in settings.files())
    about = describe(settings, {"word lists": names} if names else {})
    about["ascii_only"] = settings.ascii_only
    if settings.language == "hi" and settings.hindi.synonyms:  # So that a detector can carry it.
        about["settings"]["hindi"]["wordnet_file"] = str(settings.hindi.require_wordnet())
    with start_workers(params.section("runtime", RuntimeSettings)) as workers:
        fill("text", part, raw_sentences(part), partial(_work, settings), about, workers)


if __name__ == "__main__":
    run(main)
