"""A loss and its gradient, checked numerically and then trained."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit, log_expit

import imbalance_lab as lab
from imbalance_lab.course.tables import deal, distinct
from imbalance_lab.practice.task import Task, Trial, require

RETURNS = "losses, slopes"


def my_loss(z: Any, y: Any) -> Any:
    p = expit(z)
    rare_loss, rare_slope = -log_expit(z), p - 1
    common_loss = -(p**2) * log_expit(-z)
    common_slope = p**2 * (p - 2 * (1 - p) * log_expit(-z))
    losses = np.where(y == 1, rare_loss, common_loss)
    return losses, np.where(y == 1, rare_slope, common_slope)


def arguments(seed: int) -> tuple[Any, ...]:
    z = np.random.default_rng(seed).uniform(-6, 6, 200)
    return z, np.arange(200) % 2


def trained(slopes: Callable[..., np.ndarray], seed: int) -> tuple[float, float]:
    """A small network's average precision and mean score, with dresses at 1 in 100."""
    X, y, X_new, y_new = deal(distinct("clothes"), 5000, None, seed)
    kept = (y == 0) | (y.cumsum() <= 45)
    centre = X.mean().to_numpy()
    rows, new = ((part.to_numpy() - centre) / 255 for part in (X[kept], X_new))
    labels, rng = y[kept].to_numpy(), np.random.default_rng(seed)

    # One hidden layer. The bias starts at the log odds of 1 in 100.
    first, second = rng.normal(0, 0.1, (196, 32)), rng.normal(0, 0.1, 32)
    bias = np.array([-4.6])
    parts = first, second, bias
    mean_squares = [np.zeros_like(part) for part in parts]
    for step, batch in enumerate(rng.integers(len(labels), size=(800, 128)), 1):
        hidden = np.maximum(rows[batch] @ first, 0)
        slope = slopes(hidden @ second + bias, labels[batch])
        back = np.outer(slope, second) * (hidden > 0)
        gradients = rows[batch].T @ back, hidden.T @ slope, slope.sum()
        # A step is divided by its usual size, so the scale of a loss does not matter.
        for part, square, gradient in zip(parts, mean_squares, gradients, strict=True):
            square += (gradient**2 - square) / step
            part -= 0.005 * gradient / np.sqrt(square + 1e-16)

    scores = expit(np.maximum(new @ first, 0) @ second + bias)
    weights = np.where(y_new, 0.09, 1)  # This makes dresses 1 in 100 here too.
    sweep = lab.Sweep(y_new, scores, sample_weight=weights)
    return sweep.average_precision, float(np.average(scores, weights=weights))


def judge(trial: Trial) -> None:
    def run(z: np.ndarray, y: np.ndarray) -> np.ndarray:
        both = trial.call(z, y, returns=RETURNS)
        require(
            all(np.shape(each) == z.shape for each in both),
            "Return a loss and a slope for each row, and not their means.",
        )
        return np.array(both, dtype=float)

    z, y = arguments(trial.seed)
    losses, slopes = run(z, y)
    require(
        losses.min() >= 0,
        "A loss must be at least 0. Mind the minus before a logarithm, and return the "
        "losses first.",
    )
    measured = (run(z + 1e-5, y)[0] - run(z - 1e-5, y)[0]) / 2e-5
    worst = np.argmax(np.abs(np.nan_to_num(slopes - measured, nan=np.inf)))
    cause = "Any factor that depends on `z` has a slope too."
    if np.isclose(slopes[worst], -measured[worst], rtol=1e-3):
        cause = "The sign is the wrong way round."
    require(
        np.allclose(slopes, measured, rtol=1e-3, atol=1e-4),
        f"Your slope is not the slope of your loss. At `z={z[worst]:.2f}, "
        f"y={y[worst]}` you give {slopes[worst]:.3f}, and a small step in `z` shows "
        f"{measured[worst]:.3f}. {cause}",
    )
    require(
        (slopes * (2 * y - 1) <= 1e-12).all(),
        "A loss must fall as the truth gets more probability.",
    )
    require(
        np.isfinite(run(np.array([-50.0, 50, -50, 50]), np.array([0, 0, 1, 1]))).all(),
        "At `z=50`, `expit` rounds to 1 and your logarithm is infinite. Use "
        "`log_expit(z)` for log(p), and `log_expit(-z)` for log(1 - p).",
    )
    easy, torn = run(np.array([-3.0, 0]), np.zeros(2, int))[0]
    require(
        easy <= -log_expit(3) / 10 + 1e-9 and torn > 0,
        "An easy common row, at `z=-3`, must cost at most a tenth of its log loss, and "
        "a hard one must still cost something.",
    )
    require(
        (losses >= -log_expit(z) - 1e-6)[y == 1].all(),
        "Some rare rows cost less than their log loss. Ordinary focal loss discounts "
        "both classes, and yours must spare the rare one.",
    )
    yours, mean = trained(lambda *rows: run(*rows)[1], trial.seed)
    plain, plain_mean = trained(lambda z, y: expit(z) - y, trial.seed)
    trial.result = (
        f"Trained on your loss, a network has an average precision of {yours:.2f} and "
        f"a mean score of {mean:.1%}. On log loss it has {plain:.2f} and "
        f"{plain_mean:.1%}. Dresses are 1%."
    )
    require(yours > 0.5 * plain, "The slopes are right, but a network learns little.")


TASK = Task(
    id="19.4",
    title="A loss of your own",
    answer=my_loss,
    arguments=arguments,
    judge=judge,
    reasoning="You can now try any loss from a paper, and check its slope before you "
    "trust it. Look at the mean score too: most such losses move it.",
    hints=[
        "Work out the loss and slope for a rare row and for a common one, and join "
        "them with `np.where(y == 1, ..., ...)`.",
        "For rare rows, log loss will do: `-log_expit(z)`, with the slope `expit(z) - "
        "1`.",
        "For common rows, the lesson's `focal_loss` and `focal_slope` will do. Or take "
        "`expit(z) ** 3`, whose slope is `3 * expit(z) ** 3 * expit(-z)`.",
    ],
)
