"""Make augmented copies of the training pairs."""

from paraphrase.paramfile import ParamFile
from paraphrase.stages.common import AUGMENTED, ORIGINAL, PAIRS, run, skip
from paraphrase.text.augment import AugmentSettings, augment


def main() -> None:
    if skip("augment", AUGMENTED, PAIRS[AUGMENTED]):
        return
    import pandas as pd

    params = ParamFile()
    training = pd.read_parquet(PAIRS[ORIGINAL]).query("split == 'train'")
    copies = augment(training, params.section("augment", AugmentSettings), params.seed)
    copies.assign(split="copy").to_parquet(PAIRS[AUGMENTED], index=False)


if __name__ == "__main__":
    run(main)
