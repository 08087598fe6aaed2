"""An exercise: how an answer is judged, and the help on offer."""

import ast
import copy
import dis
import inspect
import textwrap
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

from imbalance_lab import display
from imbalance_lab.practice.answers import brief, same

TONES = {"correct": "good", "wrong": "bad", "not attempted": "waiting"}
_DOES_NOTHING = {"NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


@dataclass(frozen=True)
class Feedback:
    status: Literal["correct", "wrong", "not attempted"]
    message: str


@dataclass(kw_only=True, repr=False)
class Exercise:
    """A task whose answer is a function, tried on ``cases``, or a single value.

    Attributes
    ----------
    answer
        The right function or value.
    cases
        The arguments for each trial of a function. Empty for a value.
    mistakes
        Likely wrong functions or values, each with the misconception behind it.
    tolerance
        How far a number may be from the right one.
    """

    id: str
    title: str
    answer: Any
    reasoning: str
    hints: Sequence[str]
    mistakes: Sequence[tuple[Any, str]]
    cases: Sequence[tuple[Any, ...]] = ()
    tolerance: float = 1e-6
    _hints_shown: int = field(default=0, init=False)

    def check(self, attempt: Any) -> None:
        """Say whether the attempt is right and, if not, why. Never raises."""
        feedback = self.grade(attempt)
        help_html = "" if feedback.status == "correct" else self._folded_hints()
        text = f"Exercise {self.id}: {feedback.message}"
        display.show_note(TONES[feedback.status], text, help_html)

    def hint(self) -> None:
        """Show the next hint."""
        self._hints_shown = n = min(self._hints_shown + 1, len(self.hints))
        more = (
            "Run this again for the next." if n < len(self.hints) else self._last_help
        )
        text = f"Hint {n} of {len(self.hints)}: {self.hints[n - 1]}\n{more}"
        display.show_note("info", text)

    def solution(self) -> None:
        """Show a solution and the reasoning behind it."""
        code = self.solution_code
        html = f'<pre style="margin:8px 0">{escape(code)}</pre>'
        text = f"Solution to {self.id}. {self.reasoning}"
        display.show_note("info", text, html, f"\n\n{code}")

    @property
    def solution_code(self) -> str:
        """The answer as a learner would type it, with no type annotations."""
        if not self.cases:
            is_set = isinstance(self.answer, set)
            return repr(sorted(self.answer) if is_set else self.answer)
        source = textwrap.dedent(inspect.getsource(self.answer))
        function: Any = ast.parse(source).body[0]
        body = source.splitlines()[function.body[0].lineno - 1 :]
        return "\n".join([f"def {function.name}({', '.join(self._names)}):", *body])

    def grade(self, attempt: Any) -> Feedback:
        """Judge an attempt without showing anything."""
        if _is_blank(attempt):
            return Feedback("not attempted", "not attempted yet. Replace the `...`.")
        if bool(self.cases) != callable(attempt):
            return Feedback(
                "wrong",
                "pass your function itself, with no brackets after its name."
                if self.cases
                else "this one asks for a value, not a function.",
            )
        expected, got = self._results(self.answer), self._results(attempt)
        if any(isinstance(result, NotImplementedError) for result in got):
            return self.grade(...)
        if self._agree(got, expected):
            tried = f" on all {len(self.cases)} inputs" if self.cases else ""
            return Feedback("correct", f"correct{tried}. {self.reasoning}")
        known = (m for w, m in self.mistakes if self._agree(got, self._results(w)))
        evidence = self._evidence(got, expected)
        return Feedback("wrong", f"not yet. {next(known, '')}\n{evidence}".strip())

    def _results(self, candidate: Any) -> list[Any]:
        """What the candidate gives, or raises, on each case."""
        if not self.cases:
            return [candidate]
        results = []
        for case in self.cases:
            try:
                with warnings.catch_warnings(action="ignore"):
                    results.append(candidate(*copy.deepcopy(case)))
            except (Exception, SystemExit) as error:
                results.append(error)
        return results

    def _agree(self, got: list[Any], expected: list[Any]) -> bool:
        pairs = zip(got, expected, strict=True)
        return all(same(a, b, self.tolerance) for a, b in pairs)

    def _evidence(self, got: list[Any], expected: list[Any]) -> str:
        """The first case that went wrong."""
        if not self.cases:
            quoted = isinstance(got[0], str) and not isinstance(self.answer, str)
            advice = " Write it without quotes." if quoted else ""
            return f"Your answer was `{brief(got[0])}`.{advice}"
        i = next(i for i in range(len(got)) if not self._agree([got[i]], [expected[i]]))
        pairs = zip(self._names, self.cases[i], strict=True)
        given = ", ".join(f"`{name}={brief(value)}`" for name, value in pairs)
        if isinstance(got[i], BaseException):
            outcome = f"stopped with `{type(got[i]).__name__}: {got[i]}`"
        elif got[i] is None:
            outcome = "returned nothing (is a `return` missing?)"
        else:
            outcome = f"returned `{brief(got[i])}`"
        return (
            f"Given {given}, your function {outcome}. The right result is "
            f"`{brief(expected[i])}`."
        )

    @property
    def _names(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    @property
    def _last_help(self) -> str:
        return f'For the solution, run `lab.exercise("{self.id}").solution()`.'

    def _folded_hints(self) -> str:
        """Each hint holds the next, so that they open one at a time."""
        html = f"<div>{display.as_html(self._last_help)}</div>"
        for n, hint in reversed(list(enumerate(self.hints, 1))):
            inner = f'<div style="margin:2px 0 4px 1em">{display.as_html(hint)}</div>'
            html = display.folded(f"Hint {n} of {len(self.hints)}", inner + html)
        return html

    def __repr__(self) -> str:
        return f"Exercise {self.id}: {self.title}. Use .check(), .hint(), .solution()."


def _is_blank(attempt: Any) -> bool:
    """Whether this is `...`, or a function with nothing but `...` or `pass` in it."""
    if not inspect.isfunction(attempt):
        parts = attempt if isinstance(attempt, tuple | list) else [attempt]
        return attempt is None or (bool(parts) and all(part is ... for part in parts))
    steps = [s for s in dis.get_instructions(attempt) if s.opname != "RESUME"]
    return all(s.opname in _DOES_NOTHING and s.argval in (None, ...) for s in steps)
