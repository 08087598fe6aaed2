"""Two bell-shaped crowds, for which the best possible answer is known."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from imbalance_lab.arguments import check_count, check_prevalence
from imbalance_lab.data.dataset import Card, Dataset


def simulate(
    n_rows: int,
    prevalence: float = 0.02,
    separation: float = 2.0,
    random_state: int | None = 0,
    *,
    n_features: int = 2,
) -> Dataset:
    """Draw a common and a rare class from two normal distributions.

    Parameters
    ----------
    n_rows : int
    prevalence : float, default=0.02
        The share of rare rows. Their count is exact, after rounding.
    separation : float, default=2.0
        The distance between the centres of the classes, in standard deviations.
        At 0 they cannot be told apart; at 6 they hardly touch.
    random_state : int or None, default=0
    n_features : int, default=2
        The separation is shared equally among them.

    Examples
    --------
    >>> data = simulate(1000, prevalence=0.05)
    >>> int(data.y.sum()), bool(data.true_probability.between(0, 1).all())
    (50, True)
    """
    check_count("n_rows", n_rows)
    check_count("n_features", n_features)
    check_prevalence(prevalence)
    if not 0 <= separation < np.inf:
        raise ValueError(f"separation is a distance, 0 or more; got {separation!r}.")
    n_rare = round(n_rows * prevalence)
    if not 0 < n_rare < n_rows:
        raise ValueError(
            f"{n_rows} rows at a prevalence of {prevalence} leave one class empty. Ask "
            "for more rows, or a prevalence nearer 0.5."
        )

    rng = np.random.default_rng(random_state)
    y = pd.Series(rng.permutation(np.arange(n_rows) < n_rare).astype(int), name="rare")
    shift = np.full(n_features, separation / np.sqrt(n_features))
    values = rng.standard_normal((n_rows, n_features)) + np.outer(y, shift)
    # Bayes' rule: prior log odds plus the log ratio of the two densities.
    truth = expit(logit(n_rare / n_rows) + values @ shift - separation**2 / 2)

    X = pd.DataFrame(values, columns=[f"x{i + 1}" for i in range(n_features)])
    card = Card(
        title="Simulated rows",
        about=f"Two normal distributions, {separation:g} standard deviations apart.",
        target="1 for the rare class.",
    )
    return Dataset(X, y, X.assign(rare=y), card, pd.Series(truth))
