"""Small tables with two columns, made for looking at what a method does."""

import numpy as np
import pandas as pd

from imbalance_lab.arguments import check_count
from imbalance_lab.data.dataset import Card, Dataset

# Each class is a mix of round clouds: centre across, centre up, spread, share.
_CROWD = [(0, 0, 1.0, 0.8), (-1.6, -1.3, 0.8, 0.2)]
SHAPES = {
    "islands": (
        "The rare class has a large island, a small one, and a few strays.",
        [(1.9, 1.3, 0.55, 0.68), (-2.2, 2.0, 0.35, 0.2), (-0.3, -0.6, 1.1, 0.12)],
    ),
    "overlap": (
        "The rare class lies half inside the common one.",
        [(1.1, 1.1, 0.9, 1)],
    ),
    "apart": ("The classes do not touch.", [(3.9, 3.0, 0.2, 1)]),
}


def toy(
    shape: str = "islands", n_rows: int = 500, random_state: int | None = 0
) -> Dataset:
    """Points in a plane, a tenth of them rare.

    Parameters
    ----------
    shape : {"islands", "overlap", "apart"}, default="islands"
    n_rows : int, default=500
    random_state : int or None, default=0

    Examples
    --------
    >>> toy("overlap").y.value_counts().tolist()
    [450, 50]
    """
    if shape not in SHAPES:
        raise ValueError(
            f"There is no shape {shape!r}. Choose from: {', '.join(SHAPES)}."
        )
    check_count("n_rows", n_rows)
    about, rare = SHAPES[shape]
    rng, n_rare = np.random.default_rng(random_state), round(n_rows / 10)
    parts = []
    for clouds, n in ((np.array(_CROWD), n_rows - n_rare), (np.array(rare), n_rare)):
        which = np.searchsorted(clouds[:, 3].cumsum(), (np.arange(n) + 0.5) / max(n, 1))
        parts.append(rng.normal(clouds[which, :2], clouds[which, 2:3]))
    order = rng.permutation(n_rows)
    X = pd.DataFrame(np.vstack(parts)[order], columns=["x1", "x2"])
    y = pd.Series((order >= n_rows - n_rare).astype(int), name="rare")
    card = Card(title="Points in a plane", about=about, target="1 for the rare class.")
    return Dataset(X, y, X.assign(rare=y), card)
