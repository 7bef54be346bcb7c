"""Encode each distinct sentence."""

from functools import partial

from paraphrase.models.encoder import encode
from paraphrase.models.precision import has_gpu
from paraphrase.models.settings import EncoderSettings
from paraphrase.paramfile import ParamFile
from paraphrase.progress import note
from paraphrase.runtime import RuntimeSettings, start_workers
from paraphrase.stages.common import describe, run, skip, store_path
from paraphrase.stages.store import fill, prepared_sentences


def _work(settings: EncoderSettings, texts: list[str]) -> tuple[list[bytes], int]:
    return [vector.tobytes() for vector in encode(texts, settings)], 0


def main(part: str) -> None:
    if skip("embedding", part, store_path("embedding", part)):
        return
    params = ParamFile()
    settings = params.section("encoder", EncoderSettings)
    settings.fetch()
    about = describe(settings, settings.signature())
    runtime = params.section("runtime", RuntimeSettings)
    with start_workers(runtime, share_gpu=has_gpu()) as workers:
        texts = prepared_sentences(part, settings.input)
        truncated = fill("embedding", part, texts, partial(_work, settings), about, workers)
    if truncated:
        note(f"The sentence encoder truncated {truncated:,} texts that were too long.")


if __name__ == "__main__":
    run(main)
