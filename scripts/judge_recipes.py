"""Compare ways to fine-tune the base model, on a fifth of the training pairs that is held out.

Usage, in experiments/neural: python ../../scripts/judge_recipes.py

No test pair is scored. To keep it to an hour on 2 cores, only the top half of the model is trained.
"""

from paraphrase.runtime import Workers, tune_process

SHARED = {"seeds": [1], "held_out": 0.2, "top_layers": 6, "frozen_precision": "int8"}
# Averaging leaves the steps as they are, so each run shows its last epoch and its average.
SHARED |= {"average": 0.5}
RECIPES = {
    "plain": {},
    "longer": {"epochs": 4, "rate": 5e-5, "layer_decay": 0.8},
    "consistent": {"epochs": 1, "batch": 8, "consistency": 1},
}


def main() -> None:
    import numpy as np
    import pandas as pd
    from sklearn.metrics import log_loss, roc_auc_score

    from paraphrase.config import load_config
    from paraphrase.corpus.load import load_corpus
    from paraphrase.learning.finetune.lesson import Lesson
    from paraphrase.learning.finetune.recipe import FineTuning
    from paraphrase.learning.finetune.seeds import fine_tune
    from paraphrase.learning.finetune.training import plan_run, train
    from paraphrase.stages.layout import CHECKPOINTS
    from paraphrase.text.pairs import as_pairs

    sections = load_config().sections
    table = load_corpus(sections.corpus, sections.seed).train
    pairs, y = as_pairs(table), table["label"].astype(int).to_numpy()
    lesson, tuning = Lesson(pairs, y, pairs[:1]), FineTuning(**SHARED, members=RECIPES)
    with Workers(sections.runtime) as workers:
        fine_tune(tuning, lesson, CHECKPOINTS, workers)

    found = {}
    for name, recipe in tuning.members.items():
        run = train(lesson, plan_run(CHECKPOINTS, recipe, lesson, *recipe.seeds))
        found |= {f"{name}, epoch {n}": own for n, own in enumerate(run["epochs"], 1)}
        found[f"{name}, averaged"], truth = run["held"], y[run["held_rows"]]
    found["the vote of the averaged"] = np.mean([found[f"{n}, averaged"] for n in RECIPES], axis=0)
    chances = {name: np.asarray(own)[:, 1] for name, own in found.items()}
    scores = {
        name: [100 * ((p > 0.5) == truth).mean(), 100 * roc_auc_score(truth, p), log_loss(truth, p)]
        for name, p in chances.items()
    }
    print(pd.DataFrame(scores, ["accuracy", "AUC", "loss"]).T.round(3).to_string())


if __name__ == "__main__":
    tune_process()
    main()
