"""A study as HTML. Every piece of the user's text goes through `literal_html`."""

import io
import platform
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure

from imbalance_lab import plots
from imbalance_lab.display import folded, literal_html, picture
from imbalance_lab.plots.style import STYLE
from imbalance_lab.scoring.sweep import Sweep
from imbalance_lab.study.result import Study

LIBRARIES = ("imbalance-lab", "scikit-learn", "imbalanced-learn", "pandas", "numpy")
CSS = """
body{font:16px/1.5 system-ui,sans-serif;max-width:60em;margin:2em auto;padding:0 1em;
color:#222;background:#fff;overflow-wrap:anywhere}
table{border-collapse:collapse;font-size:14px;overflow-wrap:normal}
img{max-width:100%;margin-top:1em}
td,th{padding:3px 10px;border-bottom:1px solid #ddd;text-align:left}
"""


def _list(sentences: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{literal_html(s)}</li>" for s in sentences) + "</ul>"


def _table(frame: pd.DataFrame) -> str:
    def cells(tag: str, values: Iterable[Any]) -> str:
        texts = (
            "" if pd.isna(v) else f"{v:.3f}" if isinstance(v, float) else v
            for v in values
        )
        return (
            "<tr>"
            + "".join(f"<{tag}>{literal_html(t)}</{tag}>" for t in texts)
            + "</tr>"
        )

    rows = "".join(cells("td", row) for row in frame.itertuples(index=False))
    return f"<table>{cells('th', frame.columns)}{rows}</table>"


def _audit(study: Study) -> str:
    left_out = [
        f"{name!r} is not used: it {why}." for name, why in study.left_out.items()
    ]
    used = f"Columns used: {', '.join(map(repr, study.model.columns.kinds))}."
    return _list([*left_out, *study.notes, used])


def _results(study: Study) -> str:
    headers = {
        "measure": study.goal.name,
        "gain_low": "from",
        "gain_high": "to",
        "average_precision": "average precision",
        "roc_auc": "ROC AUC",
    }
    shown = study.results.loc[:, "model":"recall"].rename(columns=headers)
    problems = [
        f"{r.model}, {r.remedy} {r.problem}"
        for r in study.results.itertuples()
        if r.problem
    ]
    return (
        f"<p>Means over {study.folds['fold'].nunique()} folds. Each candidate chose "
        f"its own "
        "threshold inside its training rows. The gain is over the best plain model, "
        "and a "
        "remedy wins only if its whole interval is above zero.</p>"
        f"{_table(shown)}{_list(problems)}"
    )


def summary(study: Study) -> str:
    """For a notebook: the verdict, with the rest folded away."""
    return (
        f'<div style="max-width:56em;line-height:1.5">{_list(study.verdict)}'
        f"{folded('The audit', _audit(study))}"
        f"{folded('Every candidate', _results(study))}</div>"
    )


def _curves(study: Study) -> str:
    found = study.estimate
    sweep, png = Sweep(found.y, found.probabilities), io.BytesIO()
    with mpl.rc_context(STYLE):
        figure = Figure((9.6, 3.5))
        roc, pr, reliability = figure.subplots(1, 3)
        plots.roc(sweep, ax=roc).set_title("ROC curve")
        plots.precision_recall(sweep, ax=pr).set_title("Precision and recall")
        pr.plot(
            found.recall, found.precision, "o", color=plots.RARE, label="the threshold"
        )
        pr.legend()
        rows = pd.DataFrame({"told": found.probabilities, "real": found.y})
        edges = [0, 0.3, 0.6, 0.8, 0.9, 0.95, 0.98, 1]  # finer where the positives are
        rank = rows["told"].rank(method="first", pct=True)
        bands = rows.groupby(pd.cut(rank, edges)).mean()
        reliability.plot(
            [0, bands.max(axis=None)], [0, bands.max(axis=None)], **plots.CHANCE
        )
        reliability.plot(bands["told"], bands["real"], "o-")
        reliability.set(
            title="Reliability",
            xlabel="Probability given",
            ylabel="Share really positive",
        )
        figure.savefig(png, format="png", metadata={"Software": None})
    alt = "The ROC, precision-recall and reliability curves on held-out rows"
    return picture(png.getvalue(), alt)[0]["text/html"]


def page(study: Study) -> str:
    goal = [f"The goal is {study.goal.name}."]
    if study.goal.costs:
        goal.append(
            f"{study.goal.costs}. The expected cost is {study.estimate.cost:.3g} per "
            "row."
        )
    if study.goal.budget is not None:
        goal.append(f"The budget is {study.goal.budget:.1%} of the rows.")
    versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    strongest = study.strongest.rename_axis("column").reset_index(name="ROC AUC alone")
    expected = study.estimate.to_frame().rename_axis("metric").reset_index()
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>Imbalance Lab report</title><style>{CSS}</style></head><body>
<h1>What to do about {literal_html(study.target)}</h1>
<h2>Verdict</h2>{_list(study.verdict)}
<h2>Audit</h2>{_audit(study)}{_table(strongest)}
<h2>The contest</h2>{_list(goal)}{_results(study)}
<h2>What to expect on new rows</h2>
<p>In each fold the choice of model was made again, on its training rows alone, so
these figures are not flattered by it. The intervals are 95%.</p>
{_table(expected)}{_curves(study)}
<h2>Versions and seed</h2>
<p>Python {platform.python_version()}, {versions}. Seed {study.random_state}.</p>
</body></html>
"""
