"""Multiple-choice questions in which every option explains itself."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets

from imbalance_lab import display

Option = tuple[str, str]  # the option, and why it is right or wrong

# ipywidgets gives each option one line, and ours can need more.
_WRAP = (
    "<style>.imbalance-lab-quiz .widget-radio-box label{height:auto;line-height:1.5;"
    "white-space:normal;margin:3px 0;cursor:pointer}</style>"
)


@dataclass(frozen=True)
class Question:
    text: str
    right: Option
    wrong: Sequence[Option]

    def verdict_html(self, option: Option) -> str:
        if option == self.right:
            return display.note_html("good", f"Yes. {option[1]}")
        return display.note_html("bad", f"No. {option[1]}")


class Quiz:
    """A lesson's questions. The order of the options is mixed, the same way each time.

    Attributes
    ----------
    options : list of list
        Each question's options, in the order shown.
    controls : list of ipywidgets.RadioButtons
    """

    def __init__(self, lesson: str, questions: Sequence[Question]) -> None:
        self.lesson, self.questions = lesson, questions
        rng = random.Random(lesson)
        # Dealt like cards, so that no position is right much more often than another.
        turns = rng.sample(range(len(questions)), len(questions))
        start = rng.randrange(12)
        self.options = []
        for turn, question in zip(turns, questions, strict=True):
            options = list(question.wrong)
            options.insert((start + turn) % (len(options) + 1), question.right)
            self.options.append(options)

        self.controls: list[ipywidgets.RadioButtons] = []
        parts = [part for n in range(len(questions)) for part in self._live_question(n)]
        self.widget = ipywidgets.VBox([ipywidgets.HTML(_WRAP), *parts])
        self.widget.add_class("imbalance-lab-quiz")

    def _heading(self, n: int) -> str:
        return (
            '<div style="margin:12px 0 4px;line-height:1.5;max-width:56em">'
            f"<b>{n + 1}. {display.as_html(self.questions[n].text)}</b></div>"
        )

    def _live_question(self, n: int) -> list[ipywidgets.Widget]:
        buttons = ipywidgets.RadioButtons(
            options=[
                (option[0].replace("`", ""), option) for option in self.options[n]
            ],
            value=None,
            layout={"width": "auto", "max_width": "56em"},
        )
        verdict = ipywidgets.HTML()

        def explain(change: Any) -> None:
            verdict.value = (
                self.questions[n].verdict_html(change.new) if change.new else ""
            )

        buttons.observe(explain, names="value")
        self.controls.append(buttons)
        return [ipywidgets.HTML(self._heading(n)), buttons, verdict]

    def __repr__(self) -> str:
        lines = [f"Quiz {self.lesson}"]
        for n, question in enumerate(self.questions):
            lines.append(f"{n + 1}. {question.text}")
            lines += [f"   - {text}" for text, _ in self.options[n]]
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: Any) -> display.Bundle:
        html = "<p>Click the answer that you think is right.</p>"
        for n, question in enumerate(self.questions):
            html += self._heading(n)
            for option in self.options[n]:
                html += display.folded(option[0], question.verdict_html(option))
        static = {"text/html": html, "text/plain": repr(self)}
        return display.live(self.widget, (static, {}))
