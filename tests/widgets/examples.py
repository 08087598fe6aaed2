"""The arguments to try each widget with, for those that need any."""

import imbalance_lab as lab

DATA = lab.simulate(2000, prevalence=0.05)
Y, SCORES = DATA.y.to_numpy(), DATA.true_probability.to_numpy()

ARGUMENTS = {
    "ThresholdExplorer": (Y, SCORES),
    "CurveExplorer": (Y, SCORES),
    "CostExplorer": (Y, SCORES),
}


def make(name, **values):
    explorer = getattr(lab.widgets, name)(*ARGUMENTS.get(name, ()))
    for control, value in values.items():
        explorer.controls[control].value = value
    assert explorer.error is None
    return explorer
