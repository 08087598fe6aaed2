"""Play a policy through a year, month by month."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from imbalance_lab.desk import policies
from imbalance_lab.desk.policies import Policy
from imbalance_lab.desk.world import CHECK, LIMIT, MONTHS, World
from imbalance_lab.desk.year import Year


class PolicyError(ValueError):
    """A policy stopped, overspent or returned the wrong thing."""


class Desk:
    """A simulated year on a fraud desk, scored in money.

    A policy is a function ``policy(history, payments, limit)``. It is called once a
    month, and returns the payments to check: rows of ``payments``, or labels from its
    index. A check costs €5, and saves the amount of a fraud.

    Parameters
    ----------
    random_state : int, default=0
        Each number is another year, with other surprises.

    Attributes
    ----------
    history, payments, limit
        What a policy is given in January.
    rivals : dict
        The `Year` of each reference policy, by name.
    attempts : DataFrame
        The result of each policy played so far.

    Examples
    --------
    >>> desk = Desk()
    >>> desk.play(lambda history, payments, limit: []).saved
    0.0
    """

    limit = LIMIT

    def __init__(self, random_state: int = 0) -> None:
        if not isinstance(random_state, int | np.integer) or random_state < 0:
            raise ValueError(
                f"random_state must be a whole number, such as 3; got {random_state!r}."
            )
        self.random_state, self._world = random_state, World(random_state)
        self._attempts: list[tuple[str, int, float, str]] = []

    @property
    def history(self) -> pd.DataFrame:
        return self._world.history(1, np.zeros(len(self._world.truth), dtype=bool))

    @property
    def payments(self) -> pd.DataFrame:
        return self._world.payments(1)

    @property
    def attempts(self) -> pd.DataFrame:
        columns = ["policy", "saved", "skill", "medal"]
        return pd.DataFrame(self._attempts, columns=columns)

    @cached_property
    def rivals(self) -> dict[str, Year]:
        return {
            "doing nothing": self._run(policies.nothing()),
            "tutorial recipe": self._run(policies.tutorial()),
            "course baseline": self._run(policies.baseline()),
            "all-knowing": self._run(policies.all_knowing(self._world)),
        }

    def play(self, policy: Policy, name: str = "") -> Year:
        """Live through the year. ``name`` labels this try in ``attempts``."""
        if not callable(policy):
            raise PolicyError(
                "Pass your policy itself, with no brackets after its name."
            )
        year, name = self._run(policy), name or getattr(policy, "__name__", "policy")
        result = round(year.saved), round(year.skill, 2), year.medal or ""
        self._attempts.append((name, *result))
        return year

    def _run(self, policy: Policy) -> Year:
        world = self._world
        checked = np.zeros(len(world.truth), dtype=bool)
        for month in range(1, 13):
            history, payments = world.history(month, checked), world.payments(month)
            ids = payments.index.copy()
            try:
                answer = policy(history, payments, LIMIT)
            except NotImplementedError:  # An exercise's blank, which is no crash.
                raise
            except (Exception, SystemExit) as error:
                raise PolicyError(
                    f"In {MONTHS[month]} your policy stopped with "
                    f"{type(error).__name__}: {error}"
                ) from error
            chosen = _chosen(answer, ids, MONTHS[month])
            checked[world.truth.index.get_indexer(chosen)] = True
        return Year(world, checked, lambda: self.rivals)

    def __repr__(self) -> str:
        return (
            f"Desk {self.random_state}: {LIMIT} checks a month, at €{CHECK} each. Look "
            "at .history and .payments, then .play(policy)."
        )


def _chosen(answer: Any, ids: pd.Index, month: str) -> list[str]:
    """The payments that a policy's answer names, or what is wrong with it."""
    if isinstance(answer, pd.DataFrame):
        answer = answer.get("payment", answer.index)
    elif isinstance(answer, pd.Series) and answer.dtype.kind in "if":
        answer = answer.index  # the top of a column of scores
    listed = np.iterable(answer) and not isinstance(answer, str)
    values = list(answer) if listed else [answer]
    strays = [v for v in values if not isinstance(v, str) or v not in ids]
    if strays or not listed:
        first = (strays or values)[0]
        shown = repr(first.item() if isinstance(first, np.generic) else first)[:60]
        found = f"a list that holds {shown}" if listed else shown
        raise PolicyError(
            f"In {month} your policy returned {found}. It must return some rows of "
            f"that month's `payments`, or their index labels, such as [{ids[0]!r}]. "
            "Bare scores, positions and True or False will not do."
        )
    if len(set(values)) > LIMIT:
        raise PolicyError(
            f"In {month} your policy asked for {len(set(values)):,} checks, and the "
            f"limit is {LIMIT}."
        )
    return values
