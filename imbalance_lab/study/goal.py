"""What the threshold is for. The same goal judges the contest."""

from dataclasses import dataclass

from imbalance_lab.scoring.costs import Costs
from imbalance_lab.scoring.sweep import Sweep


@dataclass(frozen=True)
class Goal:
    """Least cost, else most found within a budget (a share of rows), else best F1."""

    costs: Costs | None = None
    budget: float | None = None

    @property
    def name(self) -> str:
        if self.costs:
            return "cost per row"
        return "F1" if self.budget is None else "recall within the budget"

    @property
    def sign(self) -> int:
        """1 if higher is better, and -1 if lower is."""
        return -1 if self.costs else 1

    def threshold(self, sweep: Sweep) -> float:
        if self.costs:
            return sweep.cheapest(self.costs, self.budget).threshold
        best = (
            sweep.best_f1() if self.budget is None else sweep.within_budget(self.budget)
        )
        return best.threshold

    def measure(self, sweep: Sweep, threshold: float) -> float:
        """How well a threshold does on these rows. No candidate may overspend."""
        if self.budget is not None:
            affordable = sweep.within_budget(self.budget)
            if not self.costs:
                return affordable.recall
            threshold = max(threshold, affordable.threshold)
        point = sweep.at(threshold)
        return (
            float(self.costs.total(point) / sweep.flagged[-1])
            if self.costs
            else point.f1
        )
