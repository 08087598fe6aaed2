"""A "your turn" exercise: a real piece of work, judged by how it behaves."""

import ast
import copy
import inspect
import io
import random
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

import joblib
import numpy as np

from imbalance_lab.practice.answers import as_numbers, brief
from imbalance_lab.practice.problem import BLANK, Feedback, Problem

ROUNDING = 0.0051  # A figure that is rounded to two decimals is off by less than this.


class Mistake(Exception):
    """What is wrong with an attempt, in words for the learner."""


def require(condition: Any, mistake: str) -> None:
    if not condition:
        raise Mistake(mistake)


@contextmanager
def _same_luck() -> Iterator[None]:
    """Code that sets no seed draws the same numbers each time it is called."""
    legacy: Any = np.random
    states = legacy.get_state(), random.getstate()
    legacy.seed(0)
    random.seed(0)
    try:
        yield
    finally:
        legacy.set_state(states[0])
        random.setstate(states[1])


class Trial:
    """One attempt, as a task's judge sees it.

    Attributes
    ----------
    result : str
        The attempt's result beside the baseline's. A judge sets it as early as it
        can, so that a wrong attempt gets it too.
    """

    def __init__(self, attempt: Callable[..., Any], seed: int) -> None:
        self.attempt, self.seed, self.result = attempt, seed, ""
        self.rng = np.random.default_rng(seed)
        self._called = False

    def call(self, *arguments: Any, returns: str) -> Any:
        """Run the attempt on copies. ``returns`` lists what it should give back."""
        copies = [a if inspect.isgenerator(a) else copy.deepcopy(a) for a in arguments]
        # A learner's own print is shown once, however often the judge calls.
        quiet: Any = redirect_stdout(io.StringIO()) if self._called else nullcontext()
        self._called = True
        with quiet, redirect_stderr(io.StringIO()), _same_luck():
            got = self.attempt(*copies)
        require(got is not None, f"Your function returned nothing. Return `{returns}`.")
        n = returns.count(",") + 1
        require(
            n == 1 or (isinstance(got, tuple | list) and len(got) == n),
            f"Return {n} things, in this order: `{returns}`.",
        )
        return got

    @staticmethod
    def number(value: Any, name: str, *, share: bool = True) -> float:
        """A returned figure as a float."""
        try:
            number = as_numbers(value).item()
        except (TypeError, ValueError):
            found = brief(value)
            raise Mistake(f"`{name}` must be one number, and is `{found}`.") from None
        require(np.isfinite(number), f"`{name}` is `{number}`, which is no number.")
        require(
            not share or abs(number) <= 1,
            f"`{name}` is {number:.4g}. Give it as a share, not as a count or a "
            "percentage: 5% is 0.05.",
        )
        return number


@dataclass(kw_only=True, repr=False)
class Task(Problem):
    """An exercise whose answer is a function that does real work.

    Attributes
    ----------
    arguments
        Gives the function's arguments for a seed.
    judge
        Calls the attempt through a `Trial`, and raises `Mistake` if it is wrong.
    """

    arguments: Callable[[int], tuple[Any, ...]]
    judge: Callable[[Trial], None]
    seed: int = 0

    @property
    def example(self) -> tuple[Any, ...]:
        """Arguments on which to try your function before you have it checked."""
        return self.arguments(self.seed)

    def _judge(self, attempt: Any) -> Feedback:
        trial = Trial(attempt, self.seed)
        try:
            # With threads, a model fitted under n_jobs can still be watched.
            with (
                warnings.catch_warnings(action="ignore"),
                joblib.parallel_config(backend="threading"),
            ):
                self.judge(trial)
        except NotImplementedError:
            return BLANK
        except Mistake as mistake:
            return Feedback("wrong", f"not yet. {mistake}\n{trial.result}".strip())
        except (Exception, SystemExit) as error:
            return Feedback("wrong", f"not yet. {_describe(error, attempt)}", error)
        return Feedback("correct", f"correct. {trial.result}\n{self.reasoning}")

    @property
    def solution_code(self) -> str:
        """The answer, under the imports that it needs."""
        function = super().solution_code
        used = {getattr(node, "id", None) for node in ast.walk(ast.parse(function))}
        module: Any = inspect.getmodule(self.answer)
        imports = []
        for node in ast.parse(inspect.getsource(module)).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                node.names = [n for n in node.names if (n.asname or n.name) in used]
                if node.names:
                    imports.append(ast.unparse(node))
        return "\n".join([*imports, "", "", function]).strip()


def _describe(error: BaseException, attempt: Any) -> str:
    """The error, and the line of the learner's own that it came from."""
    file = getattr(getattr(attempt, "__code__", None), "co_filename", None)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename == file and frame.line]
    text = " ".join(str(error).replace("`", "'").split())[:400]
    where = f" The line was `{lines[-1]}`." if lines else ""
    return f"Your code stopped with `{type(error).__name__}: {text}`.{where}"
