"""A study as HTML. The templates escape all text, so the user's stays text."""

import base64
import io
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from markupsafe import Markup
from matplotlib.figure import Figure

from imbalance_lab import plots
from imbalance_lab.notes import literal_html
from imbalance_lab.plots.style import STYLE
from imbalance_lab.scoring.probabilities import reliability
from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.study import verdict

LIBRARIES = ("imbalance-lab", "scikit-learn", "imbalanced-learn", "pandas", "numpy")
PAGES = verdict.TEMPLATES.overlay(autoescape=True, cache_size=10)
# In a notebook, a dollar sign must not open a formula either.
CELLS = PAGES.overlay(cache_size=10)
CELLS.finalize = lambda text: (
    text if type(text) is Markup else Markup(literal_html(text))
)


def summary(study: Any, reword: Callable[[str], str] = str) -> str:
    """For a notebook: the verdict, with the rest folded away."""
    parts: Any = CELLS.get_template("parts.html").module
    texts = (list(map(reword, each)) for each in (study.verdict, study.notes))
    return str(parts.summary(study, *texts))


def page(study: Any) -> str:
    return PAGES.get_template("report.html").render(
        study=study,
        void=verdict.void(study),
        say=partial(verdict.sentences, study, technical=False),
        curves=_curves(study.estimate),
        versions=", ".join(f"{name} {version(name)}" for name in LIBRARIES),
    )


def _curves(found: Any) -> Iterator[tuple[str, str]]:
    """Three pictures of their own, so that they can stack on a phone."""
    sweep, order = Sweep(found.y, found.probabilities), np.argsort(found.probabilities)
    # Bands that each hold as many expected positives, so the top end shows.
    y, p = found.y[order], found.probabilities[order]
    bands = reliability(y, p, pd.cut(p.cumsum(), 6, labels=False))
    with mpl.rc_context(STYLE):
        roc, pr, honesty = (Figure((3.4, 3.4)).subplots() for _ in range(3))
        plots.roc(sweep, ax=roc).set_title("ROC curve")
        pr.plot(
            found.recall,
            found.precision,
            "o",
            c=plots.RARE,
            label="threshold",
            zorder=3,
        )
        plots.precision_recall(sweep, ax=pr).set_title("Precision and recall")
        honesty.axline((0, 0), slope=1, **plots.CHANCE)
        honesty.plot(*bands, "o-")
        honesty.set(
            title="Reliability", xlabel="Probability given", ylabel="Real share"
        )
        for ax in (roc, pr, honesty):
            ax.figure.canvas.print_figure(png := io.BytesIO(), dpi=160)
            yield ax.get_title("left"), base64.b64encode(png.getvalue()).decode()
