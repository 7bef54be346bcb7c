"""Tag and parse each distinct preprocessed sentence."""

import json
from functools import partial

from paraphrase.models.parser import parse
from paraphrase.models.settings import ParserSettings
from paraphrase.paramfile import ParamFile
from paraphrase.runtime import RuntimeSettings, start_workers
from paraphrase.stages.common import describe, run, skip, store_path
from paraphrase.stages.store import fill, prepared_sentences


def _work(settings: ParserSettings, texts: list[str]) -> tuple[list[str], int]:
    return [json.dumps(found) for found in parse(texts, settings)], 0


def main(part: str) -> None:
    if skip("parse", part, store_path("parse", part)):
        return
    params = ParamFile()
    settings = params.section("parser", ParserSettings)
    settings.fetch()
    about = describe(settings, settings.signature())
    with start_workers(params.section("runtime", RuntimeSettings)) as workers:
        texts = prepared_sentences(part, "text")
        fill("parse", part, texts, partial(_work, settings), about, workers)


if __name__ == "__main__":
    run(main)
