"""Score one way of testing against another, with one quick model."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from imbalance_lab.study.candidates import candidates
from imbalance_lab.study.contest import try_all
from imbalance_lab.study.roles import Roles
from imbalance_lab.study.splits import MIN_ROWS, Splitter

ENOUGH = {"ROC AUC": 0.02, "average precision": 0.05}  # A smaller fall is no matter.


class Fall(NamedTuple):
    measure: str
    before: float
    after: float
    clear: bool


class Trials:
    def __init__(self, roles: Roles, seed: int) -> None:
        self.roles, self.seed = roles, seed
        self._done: dict[tuple[object, ...], pd.DataFrame] = {}

    def scores(self, names: list[str], splitter: Splitter) -> pd.DataFrame:
        """Each tested row's fold and score. Raises ValueError if it cannot split."""
        if (key := (*names, splitter)) not in self._done:
            y, model = self.roles.y, candidates("boosting", [], self.seed)
            tidy, parts = self.roles.columns(names).tidy(self.roles.values), []
            for k, split in enumerate(splitter.split(np.arange(len(y)), 3, self.seed)):
                (attempt,) = try_all(model, tidy, y, split)
                parts.append(
                    pd.DataFrame({"fold": k, "score": attempt.scores}, split[1])
                )
            self._done[key] = pd.concat(parts)
        return self._done[key]

    def fall(self, loose: Any, strict: Any, z: float = 3, groups: Any = None) -> Fall:
        """Compare them rare row by rare row, within the folds of the strict way."""
        rows = strict.join(loose["score"].rename("loose"), how="inner")
        y = self.roles.y[rows.index] == 1
        falls, together = [], rows.index[y] if groups is None else groups[rows.index[y]]
        both = [_credit(rows[name], y, rows["fold"]) for name in ("loose", "score")]
        whole = _credit(loose["score"], self.roles.y[loose.index] == 1, loose["fold"])
        for measure, before, after, its in zip(ENOUGH, *both, whole, strict=True):
            needed = max(ENOUGH[measure], z * _error(before - after, together))
            clear = before.mean() - after.mean() > needed
            falls.append(Fall(measure, its.mean(), after.mean(), bool(clear)))
        return max(falls, key=lambda fall: (fall.clear, fall.before > fall.after))

    def fades(self, loose: Any, time: Any, z: float, groups: Any) -> bool:
        """Whether the later rare rows are ranked clearly worse than the earlier ones.

        Shuffled folds then average over a past that will not come back.
        """
        y, time = self.roles.y[loose.index] == 1, time[loose.index]
        late = time > np.median(time[y])
        if late[y].sum() < MIN_ROWS / 2:
            return False
        credit = _credit(loose["score"], y, 2 * loose["fold"] + late)[0]
        together, halves = groups[loose.index[y]], (~late[y], late[y])
        before, after = (credit[half].mean() for half in halves)
        noise = np.linalg.norm(
            [_error(credit[half], together[half]) for half in halves]
        )
        return bool(before - after > max(ENOUGH["ROC AUC"], z * float(noise)))


def _error(gains: np.ndarray, groups: Any) -> float:
    """The standard error of the mean, where a group's rows are one piece of luck."""
    return np.linalg.norm(np.bincount(groups, gains - gains.mean())) / len(gains)


def _credit(scores: pd.Series, y: np.ndarray, folds: pd.Series) -> list[np.ndarray]:
    """What each positive row adds to the ROC AUC, and to the average precision."""
    every, rare = scores.groupby(folds), scores[y].groupby(folds[y])
    n_common = every.transform("size")[y] - rare.transform("size")
    beaten = (every.rank()[y] - rare.rank()) / n_common.clip(lower=1)
    from_top = {"method": "max", "ascending": False}
    precision = rare.rank(**from_top) / every.rank(**from_top)[y]
    return [beaten.to_numpy(), precision.to_numpy()]
