"""From a file to a report, by clicking."""

import base64
import io
from collections.abc import Callable
from typing import Any

import ipywidgets
import pandas as pd
from matplotlib.figure import Figure

from imbalance_lab import display
from imbalance_lab.data.reading.table import read_table
from imbalance_lab.plots import style
from imbalance_lab.scoring.costs import Costs
from imbalance_lab.study import report
from imbalance_lab.study.compare import compare
from imbalance_lab.study.result import Study
from imbalance_lab.study.target import count_labels
from imbalance_lab.widgets.base import (
    Explorer,
    bar,
    choice,
    heading,
    labelled,
    leave_room,
)

MAX_LABELS, N_BARS = 20, 5
READING: dict[str, tuple[str, dict[str, Any]]] = {
    "decimal": ("Decimal mark", {"point": ".", "comma": ","}),
    "dayfirst": ("Dates", {"day first": True, "month first": False}),
    "sheet": ("Sheet", {f"number {n + 1}": n for n in range(10)}),
}


class UploadExplorer(Explorer):
    """Upload a table, choose what to look for, and get the verdict and its report.

    Parameters
    ----------
    table : DataFrame
        What to work on until a file is uploaded.

    Attributes
    ----------
    table : DataFrame
    study : Study or None
        The latest result, until the table or a choice changes.
    inputs : dict
        The ipywidgets that do not change the picture.

    Examples
    --------
    >>> UploadExplorer(pd.DataFrame({"left": ["no", "No", "yes"]})).numbers
    {'no': 2, 'yes': 1}
    """

    figsize = (9.0, 2.1)

    def __init__(self, table: pd.DataFrame) -> None:
        self.study: Study | None = None
        self.table, targets = table.rename(columns=str), _targets(table)
        self.inputs: dict[str, Any] = {
            "file": ipywidgets.FileUpload(accept=".csv,.tsv,.txt,.xlsx,.xls"),
            **{
                name: ipywidgets.Dropdown(
                    options=[("work it out", None), *options.items()], **labelled(label)
                )
                for name, (label, options) in READING.items()
            },
            "pos_label": ipywidgets.Dropdown(**labelled("Looking for")),
            "miss": ipywidgets.BoundedFloatText(
                0, min=0, max=1e9, **labelled("False alarms per miss (0 if unknown)")
            ),
            "drop": ipywidgets.SelectMultiple(
                options=list(self.table), **labelled("Not known in time")
            ),
            "run": ipywidgets.Button(description="Compare", button_style="primary"),
        }
        self._status, self._result = ipywidgets.HTML(), ipywidgets.HTML()
        self._bar = ipywidgets.FloatProgress(
            min=0, max=1, layout={"visibility": "hidden"}
        )
        super().__init__(target=choice("Target column", targets[-1], targets))

        def row(*names: str) -> ipywidgets.Box:
            return ipywidgets.Box(
                [self.inputs[n] for n in names], layout={"flex_flow": "row wrap"}
            )

        go = ipywidgets.HBox([self.inputs["run"], self._bar])
        above = [row("file"), row(*READING), self._status]
        below = [row("pos_label", "miss", "drop"), go, self._result]
        self.widget.children = [*above, *self.widget.children, *below]
        for name in ("file", *READING):
            self.inputs[name].observe(
                lambda _: self._showing_errors(self._read, self._status), "value"
            )
        for name in ("pos_label", "miss", "drop"):
            self.inputs[name].observe(self._forget, "value")
        self.inputs["run"].on_click(
            lambda _: self._showing_errors(self._compare, self._result)
        )

    def backdrop(self, figure: Figure) -> None:
        self.ax = figure.subplots()
        self.ax.set(
            xlim=(0, 1.7), ylim=(N_BARS - 0.4, -0.6), yticks=[], xticks=[0, 0.5, 1]
        )
        self.ax.set(xlabel="Share of the rows", ylabel="Label")
        leave_room(self.ax)

    def draw(self, target: str) -> str:
        counts = count_labels(self.table[target])
        self.numbers = counts.to_dict()
        self.inputs["pos_label"].options = [(str(c), c) for c in counts.index[::-1]]
        self.inputs["pos_label"].index = 0
        self._forget()
        for row, (label, n) in enumerate(counts.tail(N_BARS).items()):
            colour = style.RARE if n == counts.min() else style.COMMON
            bar(
                self.ax,
                row,
                n / counts.sum(),
                f"{style.literal(str(label)[:28])}: {n:,}",
                colour,
            )
        heading(self.ax, f"The rarest labels of {style.literal(target[:60])}")
        return f"{len(counts)} labels. The rarest has {counts.min():,} rows."

    def _forget(self, _: object = None) -> None:
        self.study, self._result.value = None, ""

    def _showing_errors(
        self, action: Callable[[], str], place: ipywidgets.HTML
    ) -> None:
        try:
            place.value = action()
        except Exception as error:  # Jupyter would only write it to a log.
            place.value = display.note_html("bad", "", display.literal_html(error))

    def _read(self) -> str:
        if not self.inputs["file"].value:
            return ""
        file = self.inputs["file"].value[-1]
        self._forget()
        # Until this file is read, a result would be about the table before it.
        self.inputs["run"].disabled = True
        options = {name: self.inputs[name].value for name in READING}
        table = read_table(io.BytesIO(file["content"]), quiet=True, **options)
        targets, target = _targets(table), self.controls["target"]
        self.table, self.inputs["drop"].options = table, list(table)
        with target.hold_trait_notifications():
            target.options = targets
        target.value = targets[-1]
        self._on_change(None)
        self.inputs["run"].disabled = False
        said = [
            f"{file['name']}: {len(table):,} rows, {table.shape[1]} columns.",
            *table.attrs["notes"],
        ]
        return display.note_html("good", "", display.literal_html(" ".join(said)))

    def _compare(self) -> str:
        miss, button = self.inputs["miss"].value, self.inputs["run"]
        self._forget()
        button.disabled, self._bar.value, self._bar.layout.visibility = (
            True,
            0,
            "visible",
        )
        try:
            self.study = compare(
                self.table,
                self.controls["target"].value,
                self.inputs["pos_label"].value,
                Costs(false_alarm=1, miss=miss) if miss else None,
                drop=self.inputs["drop"].value,
                progress=lambda done, total: setattr(self._bar, "value", done / total),
            )
        finally:
            button.disabled, self._bar.layout.visibility = False, "hidden"
        page = base64.b64encode(report.page(self.study).encode()).decode()
        return (
            f'{report.summary(self.study)}<p><a download="report.html" '
            'style="text-decoration:underline" '
            f'href="data:text/html;base64,{page}">Download the report</a></p>'
        )


def _targets(table: pd.DataFrame) -> list[str]:
    """The columns with few enough labels to be a target."""
    few = (name for name in table if table[name].nunique() <= 5 * MAX_LABELS)
    if targets := [
        str(n) for n in few if 2 <= len(count_labels(table[n])) <= MAX_LABELS
    ]:
        return targets
    raise ValueError(
        f"No column has between 2 and {MAX_LABELS} labels, so none can be the target."
    )
