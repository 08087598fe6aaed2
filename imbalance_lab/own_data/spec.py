"""What the user has said about a table. None always means "not answered"."""

from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd

from imbalance_lab.arguments import check_prevalence
from imbalance_lab.scoring.costs import Costs

Blank = Literal["negative", "unknown"]


@dataclass(frozen=True)
class Spec:
    """The arguments of `compare` that state facts, with column names as text.

    For ``groups``, ``time`` and ``prevalence``, False means "no, there is no such
    thing". For ``groups`` and ``time``, True means "yes, but no column shows it".
    """

    target: str
    pos_label: Any = None
    costs: Costs | None = None
    budget: float | None = None
    groups: tuple[str, ...] | bool | None = None
    time: str | bool | None = None
    drop: tuple[str, ...] | None = None
    keep: tuple[str, ...] = ()
    current: str | None = None
    prevalence: float | None = None
    blank: Blank | None = None

    @property
    def group_columns(self) -> tuple[str, ...]:
        return self.groups if isinstance(self.groups, tuple) else ()

    @property
    def time_column(self) -> str | None:
        return self.time if isinstance(self.time, str) else None

    def with_answers(self, **answers: Any) -> "Spec":
        """The same with more arguments, whose column names are known to be right."""
        for argument in ("groups", "drop", "keep"):
            if isinstance(names := answers.get(argument), str | list):
                answers[argument] = (names,) if isinstance(names, str) else tuple(names)
        return replace(self, **answers)


def seed_of(random_state: int | None) -> int:
    """With None, one seed is drawn, so that every candidate gets the same splits."""
    if random_state is None:
        return int(np.random.default_rng().integers(10**9))
    return random_state


def make_spec(columns: list[str], arguments: dict[str, Any]) -> Spec:
    """Check a call's arguments against a table's columns, or say what is wrong."""
    given: dict[str, Any] = {f.name: arguments.get(f.name) for f in fields(Spec)}
    target = one_column(columns, "The target", given.pop("target"))
    for argument in ("groups", "drop", "keep"):
        if not isinstance(given.get(argument), bool | None):
            given[argument] = some_columns(columns, f"{argument}=", given[argument])
    for argument in ("time", "current"):
        if not isinstance(given.get(argument), bool | None):
            given[argument] = one_column(columns, f"{argument}=", given[argument])
    given["keep"] = given.get("keep") or ()
    given["current"] = given.get("current") or None
    if given.get("groups") == ():
        given["groups"] = False
    spec = Spec(target, **given)

    _check_goal(spec, columns)
    if target in (*spec.group_columns, spec.time, spec.current, *spec.keep):
        raise ValueError(f"The target {target!r} can have no other role.")
    if both := set(spec.drop or ()) & set(spec.keep):
        raise ValueError(f"{both.pop()!r} cannot be in both drop= and keep=.")
    if spec.blank not in (None, "negative", "unknown"):
        raise ValueError(
            f"blank= says what a missing label means: 'negative' or 'unknown'; got "
            f"{spec.blank!r}."
        )
    return spec


def _check_goal(spec: Spec, columns: list[str]) -> None:
    if spec.costs is not None:
        if not isinstance(spec.costs, Costs):
            raise TypeError(
                f"costs must be like Costs(false_alarm=1, miss=20); got {spec.costs!r}."
            )
        if spec.target in some_columns(columns, "A price", spec.costs.columns):
            raise ValueError(f"The target {spec.target!r} cannot be a price.")
    if spec.prevalence is not None and spec.prevalence is not False:
        if not isinstance(spec.prevalence, Real):
            raise TypeError(
                f"prevalence= is a number such as 0.02; got {spec.prevalence!r}."
            )
        check_prevalence(float(spec.prevalence))


def some_columns(columns: list[str], argument: str, given: Any) -> tuple[str, ...]:
    names = tuple(map(str, given if pd.api.types.is_list_like(given) else [given]))
    for name in names:
        if name not in columns:
            near = get_close_matches(name, columns, cutoff=0.5) or columns[:20]
            raise ValueError(
                f"{argument} must name a column, and there is no {name[:60]!r}. "
                f"Perhaps one of: {near}."
            )
    return names


def one_column(columns: list[str], argument: str, given: Any) -> str:
    names = some_columns(columns, argument, given)
    if len(names) != 1:
        raise ValueError(f"{argument} must name one column; got {list(names)}.")
    return names[0]
