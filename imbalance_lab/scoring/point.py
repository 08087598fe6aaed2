"""The confusion matrix at one threshold."""

from dataclasses import dataclass


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


@dataclass(frozen=True, repr=False)
class Point:
    """What happens when every score of at least ``threshold`` is flagged.

    ``tp``, ``fp``, ``fn`` and ``tn`` count the hits, false alarms, misses and
    correct passes. As in scikit-learn, precision is 0 when nobody is flagged.

    Examples
    --------
    >>> Point(threshold=0.5, tp=6, fp=2, fn=4, tn=88)
    At threshold 0.5: hits 6, false alarms 2, misses 4, correct passes 88
    precision 0.750, recall 0.600, F1 0.667
    """

    threshold: float
    tp: float
    fp: float
    fn: float
    tn: float

    @property
    def flagged(self) -> float:
        return self.tp + self.fp

    @property
    def precision(self) -> float:
        return _share(self.tp, self.flagged)

    @property
    def recall(self) -> float:
        return _share(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> float:
        return _share(self.tn, self.tn + self.fp)

    @property
    def f1(self) -> float:
        return _share(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def accuracy(self) -> float:
        return _share(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)

    def __repr__(self) -> str:
        tp, fp, fn, tn = (round(n, 2) for n in (self.tp, self.fp, self.fn, self.tn))
        return (
            f"At threshold {self.threshold:.3g}: hits {tp:,}, false alarms {fp:,}, "
            f"misses {fn:,}, correct passes {tn:,}\n"
            f"precision {self.precision:.3f}, recall {self.recall:.3f}, "
            f"F1 {self.f1:.3f}"
        )
