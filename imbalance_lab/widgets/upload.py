"""From a file to a report, by filling in a form."""

import base64
import io
import re
from collections.abc import Callable
from typing import Any

import ipywidgets as w
import pandas as pd

from imbalance_lab.data.reading.table import read_table
from imbalance_lab.display import live
from imbalance_lab.notes import literal_html, note_html
from imbalance_lab.scoring.costs import Costs
from imbalance_lab.study import report
from imbalance_lab.study.compare import compare
from imbalance_lab.study.roles import Request, Roles
from imbalance_lab.study.target import count_labels
from imbalance_lab.widgets import fields
from imbalance_lab.widgets.fields import AUTO, READING, ROLES, field, reword

MAX_LABELS = 20
HINT = "Leave the cost of a miss, or the most rows, at 0 if you do not know it."


def _row(*parts: Any) -> w.Box:
    return w.Box(parts, layout={"flex_flow": "row wrap", "flex": "none"})


def _folded(title: str, inside: w.Box, opened: int | None) -> w.Accordion:
    box = w.Accordion([inside], selected_index=opened)
    box.set_title(0, title)
    return box


def _latest(files: Any) -> dict[str, Any]:
    """ipywidgets 7 gives a dict by name, and 8 a tuple."""
    if isinstance(files, dict):
        files = [file | {"name": name} for name, file in files.items()]
    return files[-1]


def _note(tone: str, text: str) -> str:
    return note_html(tone, "", literal_html(text))


class UploadExplorer:
    """Upload a table, say what to look for, and get the verdict and its report.

    Parameters
    ----------
    table : DataFrame
        What to work on until a file is uploaded.

    Attributes
    ----------
    controls, inputs, roles : dict
        The ipywidgets: the target, the other fields, and each column's role.
    numbers, summary
        How many rows have each label, and the same in a sentence.
    study : Study or None
        The latest result, until the table or a choice changes.

    Examples
    --------
    >>> UploadExplorer(pd.DataFrame({"left": ["no", "No", "yes"]})).numbers
    {'no': 2, 'yes': 1}
    """

    def __init__(self, table: pd.DataFrame) -> None:
        target = field(w.Dropdown, "Target column")
        label = field(w.Dropdown, fields.LABELS["pos_label"])
        run = w.Button(description="Compare", button_style="primary")
        self.controls, settings = {"target": target}, fields.settings()
        self.inputs = dict(settings, file=w.FileUpload(), pos_label=label, run=run)
        self._clean = {each: each.value for each in settings.values()}
        self._status, self._counts, self._result = w.HTML(), w.HTML(), w.HTML()
        self._rows = w.VBox(layout={"max_height": "280px"})
        self._bar, self._name, self._busy = w.FloatProgress(max=1), "", False

        reading = [settings.pop(name) for name in READING]
        self._how = _folded("How to read the file", _row(*reading), None)
        roles = _folded("Columns' roles", self._rows, 0)
        goal = [_row(*settings.values()), w.HTML(HINT), _row(run, self._bar)]
        self._form = w.VBox([_row(target, label), self._counts, roles, *goal])
        above = [self.inputs["file"], self._how, self._status]
        self.widget = w.VBox([*above, self._form, self._result, fields.KeepKeys()])
        self.widget.add_class("il-form")
        self._do(lambda: self._show(table.rename(columns=str)))

        self._on(self._upload, self.inputs["file"])
        self._on(self._read, *reading)
        self._on(self._retarget, target)
        self._on(self._explain, label)
        self._on(self._forget, *settings.values())
        run.on_click(lambda _: self._do(self._compare))

    def _on(self, action: Callable[[], None], *controls: Any) -> None:
        for control in controls:
            control.observe(lambda _: self._do(action), "value")

    def _do(self, action: Callable[[], None]) -> None:
        """One action at a time, with its error on show. Jupyter would only log it."""
        if not self._busy:
            self._busy = True
            try:
                action()
            except Exception as error:
                said = f"{self._name}: " * bool(self._name) + reword(str(error))
                self._result.value = _note("bad", said)
            finally:
                self._busy, self._bar.layout.visibility = False, "hidden"

    def _forget(self) -> None:
        self.study: Any = None
        self._result.value = ""

    def _upload(self) -> None:
        for control, value in self._clean.items():
            control.value = value
        self._how.selected_index = None
        self._read()

    def _read(self) -> None:
        if not self.inputs["file"].value:
            return
        file, options = _latest(self.inputs["file"].value), dict[str, Any]()
        for name in READING:
            if (value := self.inputs[name].value) not in (AUTO, ""):
                parts = [part.strip(" '") for part in str(value).split(",")]
                options[name] = parts if name in fields.LISTS else value
        # Until this file is read, anything on show would be about another.
        self._forget()
        self._name, self.numbers, self.summary = file["name"], dict[Any, int](), ""
        self._status.value, self._form.layout.display = "", "none"
        was_open, self._how.selected_index = self._how.selected_index, 0
        table = read_table(io.BytesIO(file["content"]), quiet=True, **options)
        table.attrs["file"], self._how.selected_index = file["name"], was_open
        self._show(table)

    def _show(self, table: pd.DataFrame) -> None:
        self.table, self._name = table, table.attrs.get("file", "")
        size = f"{len(table):,} rows, {table.shape[1]} columns."
        said = [f"{self._name or 'Your table'}: {size}", *table.attrs.get("notes", [])]
        self._status.value = _note("good", reword(" ".join(said)))
        self._form.layout.display, menu = None, [AUTO, *ROLES.values()]
        # A description can be read as HTML or a formula, so it gets no such marks.
        safe = {name: re.sub(r"[<>&$\\]", " ", name) for name in table}
        self.roles = {n: field(w.Dropdown, safe[n], options=menu) for n in table}
        self._why = {name: w.HTML() for name in table}
        self._rows.children = [_row(self.roles[n], self._why[n]) for n in table]
        self._on(self._explain, *self.roles.values())
        # A last column with one label stays chosen, so that the fault shows.
        few = [n for n in table if table[n].astype("str").nunique() <= MAX_LABELS]
        self.controls["target"].options = list(table)
        self.controls["target"].value = (few or list(table))[-1]
        self._retarget()

    def _retarget(self) -> None:
        counts = count_labels(self.table[self.controls["target"].value])
        self.numbers, rarest = counts.to_dict(), counts.iloc[::-1].head(MAX_LABELS)
        listed = [f"{label!s:.40} ({n:,})" for label, n in rarest.items()]
        listed[6:] = [f"and {len(counts) - 6:,} more"] if listed[6:] else []
        self.summary = f"Rows with each label, rarest first: {', '.join(listed)}."
        self._counts.value, menu = _note("info", self.summary), self.inputs["pos_label"]
        menu.options = [(f"{label!s:.80}", label) for label in rarest.index]
        menu.index = 0 if listed else None
        self._explain()

    def _asked(self) -> dict[str, Any]:
        asked: dict[str, Any] = {n: self.inputs[n].value and None for n in fields.TICKS}
        for argument, role in ROLES.items():
            if names := [name for name in self.roles if self.roles[name].value == role]:
                asked[argument] = names
        return asked

    def _explain(self, roles: pd.DataFrame | None = None) -> None:
        """Say what each column is for. Groups and drift show only after Compare."""
        if roles is None:
            self._forget()
            for why in self._why.values():
                why.value = ""
            labels = self.controls["target"].value, self.inputs["pos_label"].value
            roles = Roles(self.table, *labels, Request(**self._asked())).to_frame()
        for name, (kind, role, reason) in roles.filter(self._why, axis=0).iterrows():
            said = f"{kind}, {role}" + f": it {reason}" * bool(reason)
            whole = len(name) < 18 and self.roles[name].description == name
            self._why[name].value = literal_html(said if whole else f"{name}: {said}")

    def _compare(self) -> None:
        if self.study:  # Nothing has changed, as between the halves of a double click.
            return
        false_alarm, miss, budget = (self.inputs[n].value for n in fields.FIGURES)
        if miss and not false_alarm:
            raise ValueError("“A false alarm costs” must be above 0.")
        self._forget()
        self._bar.value, self._bar.layout.visibility = 0, "visible"
        self.study = compare(
            self.table,
            self.controls["target"].value,
            self.inputs["pos_label"].value,
            Costs(false_alarm=false_alarm, miss=miss) if miss else None,
            int(budget) if budget >= 1 else budget or None,
            progress=lambda done, total: setattr(self._bar, "value", done / total),
            **self._asked(),
        )
        self._explain(self.study.roles)
        page = base64.b64encode(report.page(self.study).encode()).decode()
        self._result.value = (
            f'{report.summary(self.study, reword)}<p><a download="report.html" style='
            f'"text-decoration:underline" href="data:text/html;base64,{page}">Download '
            "the report</a></p>"
        )

    def _repr_mimebundle_(self, **_: Any) -> Any:
        said = f"{self.summary} To get the form, run the notebook down to this cell."
        still = {"text/html": _note("info", said), "text/plain": said}
        return live(self.widget, (still, {}))
