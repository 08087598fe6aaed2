"""A study's model as a script that needs only pandas and scikit-learn."""

import inspect
import sys
from typing import Any

import numpy as np

from imbalance_lab.study.candidates import SomeNeighbours
from imbalance_lab.study.columns import MAX_CATEGORIES, PERIODS
from imbalance_lab.study.verdict import TEMPLATES

OURS = ("imbalance_lab", "__main__")


def source(study: Any) -> str:
    model, imports = study.model, set[str]()
    estimator = getattr(model.estimator, "detector", model.estimator)
    return TEMPLATES.get_template("script.py.txt").render(
        study=study,
        estimator=_code(estimator, imports),
        sampler=model.sampler and _code(model.sampler, imports),
        imports=sorted(imports),
        is_detector=estimator is not model.estimator,
        needs_weights=study.winner == "weighted" and "balanced" not in repr(estimator),
        gaps=sorted({"", "inf", "-inf"}.union(*model.columns.gap_marks.values())),
        limit=MAX_CATEGORIES,
        periods=PERIODS if None in model.columns.dayfirst.values() else {},
    )


def _code(value: Any, imports: set[str]) -> str:
    """The Python that makes this value again. It notes what that must import."""
    value = value.item() if isinstance(value, np.generic) else value
    kind, name = type(value), type(value).__name__
    if value is None or kind in (bool, int, float, str):
        return f"np.{value}" if repr(value) in ("inf", "nan") else repr(value)
    if kind in (list, tuple, dict):
        items = (_code(v, imports) for v in (value.items() if kind is dict else value))
        return f"{name * (kind is not list)}([{', '.join(items)}])"
    module = kind.__module__.split("._")[0]
    public = getattr(sys.modules[module], name, None) is kind
    if kind is SomeNeighbours:  # The script has its own copy of this one.
        imports.add("from sklearn.neighbors import NearestNeighbors")
    elif public and hasattr(value, "get_params") and not module.startswith(OURS):
        imports.add(f"from {module} import {name}")
    else:
        raise ValueError(f"A script cannot name {value!r}. Save the model with joblib.")
    usual = {k: repr(p.default) for k, p in inspect.signature(kind).parameters.items()}
    given = {
        k: v for k, v in value.get_params(False).items() if repr(v) != usual.get(k)
    }
    return f"{name}({', '.join(f'{k}={_code(v, imports)}' for k, v in given.items())})"
