"""Were the rare rows multiplied before the table got here?

Copies make the rare class look more common than it is. Blends, such as SMOTE makes,
also put near twins of each tested row into training. The other class shows how often
rows repeat, or line up, by nature.
"""

import numpy as np
import pandas as pd
from scipy import stats
from scipy.spatial import KDTree

from imbalance_lab.own_data.groups import row_keys, without_row_numbers
from imbalance_lab.own_data.questions import Answer, Question, Topic
from imbalance_lab.own_data.setup import Setup

# One class must have this much more of its rows copied or blended than the other,
LEAST_EXCESS = 0.15
RISK = 0.001  # and Fisher's exact test must agree at this risk.
MOST_ROWS = 500  # of each class are looked at for blends
N_NEIGHBOURS = 10  # SMOTE's parents are among a row's nearest.
FINE_GRAINED = 50  # Columns with fewer values than this line up by chance.
# A blend lies ten times straighter than all but 5% of the other class's rows do.
STRAIGHTER, THAN_ALL_BUT = 10, 0.05
TEXT = "Was this table oversampled?"


def oversampling(setup: Setup) -> Question | None:
    if setup.spec.prevalence is False:
        return None
    values, y = setup.values[list(setup.features)], setup.rows.y
    no = Answer("No, the rows are as they were collected", {"prevalence": False})
    # Copies stay on one side of each split, so the true prevalence is all they need.
    if not setup.spec.prevalence and _has_copies(values, y, setup.seed):
        how = "copies of its own rows"
        yes = "Yes. Then give the true prevalence, or start again"
    elif _has_blends(values, y, setup.seed):
        how, yes = "rows that lie between two others", "Yes. Then start again"
    else:
        return None
    answers = [Answer(f"{yes} from the rows as they were collected", {}), no]
    evidence = f"One class is full of {how}, and the other is not."
    return Question(
        Topic.OVERSAMPLING,
        TEXT,
        evidence,
        [],
        answers,
        assumed=None,
        voids_figures=True,
    )


def _is_clearly_more(these: np.ndarray, those: np.ndarray) -> bool:
    counts = [[each.sum(), (~each).sum()] for each in (these, those)]
    if these.mean() - those.mean() < LEAST_EXCESS:
        return False
    return stats.fisher_exact(counts, alternative="greater").pvalue < RISK


def _equal_parts(y: np.ndarray, seed: int) -> list[np.ndarray]:
    """As many rows of one class as of the other, since more rows repeat more."""
    rng, n = np.random.default_rng(seed), np.bincount(y).min()
    return [rng.permutation(np.flatnonzero(y == label))[:n] for label in (0, 1)]


def _has_copies(values: pd.DataFrame, y: np.ndarray, seed: int) -> bool:
    keys = row_keys(values)

    def repeated(rows: np.ndarray) -> np.ndarray:
        """For each distinct row among these, whether it occurs again."""
        return (keys.iloc[rows].value_counts() > 1).to_numpy(bool)

    # To be safe, a part of each class meets the whole of the other.
    return any(
        _is_clearly_more(repeated(part), repeated(np.flatnonzero(y != label)))
        for label, part in enumerate(_equal_parts(y, seed))
    )


def _has_blends(values: pd.DataFrame, y: np.ndarray, seed: int) -> bool:
    numbers = without_row_numbers(values).select_dtypes("number").dropna(axis=1)
    numbers = numbers.loc[:, numbers.nunique() > FINE_GRAINED]
    if numbers.shape[1] < 2:
        return False
    scaled = numbers / numbers.std()
    parts = [scaled.iloc[rows[: 10 * MOST_ROWS]] for rows in _equal_parts(y, seed)]
    bends = [_bends(part.drop_duplicates().to_numpy()) for part in parts]
    for these, those in (bends, bends[::-1]):
        straight = np.quantile(those, THAN_ALL_BUT) / STRAIGHTER
        if _is_clearly_more(these < straight, those < straight):
            return True
    return False


def _bends(X: np.ndarray) -> np.ndarray:
    """How far each row is from lying straight between two of its neighbours."""
    if len(X) <= N_NEIGHBOURS:
        return np.ones(1)
    rows = X[:MOST_ROWS]
    near = KDTree(X).query(rows, k=N_NEIGHBOURS + 1)[1][:, 1:]
    arrows = X[near] - rows[:, None]
    # Rows that differ in few columns are in line for a plain reason.
    is_slanted = (arrows != 0).mean(axis=2) > 0.5
    arrows /= np.linalg.norm(arrows, axis=2, keepdims=True)
    arrows *= is_slanted[:, :, None]
    cosines = -arrows @ arrows.transpose(0, 2, 1)
    # Below this, it is only rounding that tells one straight line from another.
    return np.maximum(1 - cosines.max(axis=(1, 2)), 1e-12)
