"""One pass over chunks, in bounded memory, that ends in corrected probabilities."""

import gc
import tracemalloc
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import imbalance_lab as lab
from imbalance_lab.course.tables import Rows, deal, distinct
from imbalance_lab.practice.task import Task, Trial, require
from imbalance_lab.practice.watching import chances

CHUNK = 4000


def my_streamed_model(chunks: Any) -> Any:
    rng = np.random.default_rng(0)
    X_parts, y_parts, n_rows = [], [], 0
    for X, y in chunks:
        keep = (y == 1) | (rng.random(len(y)) < 0.1)
        X_parts.append(X[keep])
        y_parts.append(y[keep])
        n_rows += len(y)
    X, y = pd.concat(X_parts), pd.concat(y_parts)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)

    def probability(rows: Any) -> Any:
        scores = model.predict_proba(rows)[:, 1]
        return lab.correct_prior(scores, trained_at=y.mean(), actual=y.sum() / n_rows)

    return probability


def rows(seed: int) -> tuple[Any, ...]:
    return deal(distinct("flights"), 18 * CHUNK, None, seed)


def in_chunks(X: pd.DataFrame, y: pd.Series) -> Iterator[Rows]:
    for start in range(0, len(y), CHUNK):
        yield X.iloc[start : start + CHUNK].copy(), y.iloc[start : start + CHUNK].copy()


def metered(chunks: Iterator[Rows], memory: list[int]) -> Iterator[Rows]:
    """The chunks, noting how much NumPy's arrays hold whenever one is asked for."""
    arrays = [tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)]
    gc.collect()
    tracemalloc.start()
    try:
        for chunk in chunks:
            gc.collect(1)
            traces = tracemalloc.take_snapshot().filter_traces(arrays).traces
            memory.append(sum(trace.size for trace in traces))
            yield chunk
    finally:
        tracemalloc.stop()


def judge(trial: Trial) -> None:
    X, y, X_new, y_new = rows(trial.seed)
    memory: list[int] = []
    chunks: Any = metered(in_chunks(X, y), memory)
    try:
        model = trial.call(chunks, returns="probability")
    finally:
        chunks.close()
    require(
        len(memory) == len(y) // CHUNK,
        "You did not read all the chunks. The rare rows in the others are lost.",
    )
    told = chances(model, X_new)
    require(told.shape == y_new.shape, "There must be one probability for each row.")
    held = max(0, memory[-1] - memory[1]) / memory[0] / (len(memory) - 2)
    full = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)
    quality, best = (roc_auc_score(y_new, s) for s in (told, chances(full, X_new)))
    trial.result = (
        f"You held about {held:.0%} of the table, and reach a ROC AUC of "
        f"{quality:.2f}. A regression on all of it has {best:.2f}. You tell new "
        f"flights {told.mean():.1%} on average, and {y_new.mean():.1%} are cancelled."
    )
    require(
        held < 0.3,
        "You hold too many rows at once. Thin each chunk as it comes, before you ask "
        "for the next.",
    )
    require(
        held > 0.02
        or (0.7 < told.mean() / y_new.mean() < 1.3 and quality > best - 0.04),
        "Your streaming model has not settled. It needs far more rows than these to "
        "forget its first steps, above all with `average=True`. Try small constant "
        "steps with no averaging, or train on a sample.",
    )
    require(
        told.mean() < 1.3 * y_new.mean(),
        "Your probabilities are inflated: they describe your sample. Correct them back "
        "to the prevalence of all the rows.",
    )
    require(
        told.mean() > 0.7 * y_new.mean(),
        "Your probabilities are too low. Correct them once, from the sample's "
        "prevalence to that of all the rows.",
    )
    require(quality > best - 0.04, "Your ranking is weak. Did you keep every rare row?")


TASK = Task(
    id="13.4",
    title="One pass",
    answer=my_streamed_model,
    arguments=lambda seed: (in_chunks(*rows(seed)[:2]),),
    judge=judge,
    reasoning="Keeping every rare row saves the ranking, and counting the rows that "
    "went by saves the probabilities. The same loop works for a billion rows.",
    hints=[
        "Loop with `for X, y in chunks:`. Keep the rare rows and a random tenth of the "
        "others, and count all the rows as you go.",
        "After the loop, join the parts with `pd.concat` and fit a model.",
        "Return a function that passes the model's scores through `lab.correct_prior`.",
    ],
)
