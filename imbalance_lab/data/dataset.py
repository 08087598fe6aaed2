"""A table ready for modelling, and the card that describes it."""

from dataclasses import dataclass
from html import escape

import pandas as pd


@dataclass(frozen=True)
class Card:
    """What a table is, who made it, and what was changed on the way here."""

    title: str
    about: str
    target: str
    cautions: str = ""
    creators: str = ""
    source: str = ""
    licence: str = ""
    changes: str = ""


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """Features and labels. In a notebook it shows as its card.

    Attributes
    ----------
    X : DataFrame
        The columns that a model may use.
    y : Series
        1 for the rare class and 0 for the rest, or the class if there are several.
    frame : DataFrame
        Every column, with those that were kept out of ``X``.
    card : Card
    true_probability : Series or None
        For simulated rows, the chance that each had of being rare.
    """

    X: pd.DataFrame
    y: pd.Series
    frame: pd.DataFrame
    card: Card
    true_probability: pd.Series | None = None

    def _facts(self) -> dict[str, str]:
        counts = self.y.value_counts().sort_index()
        facts = {
            "Size": f"{len(self.X):,} rows, {self.X.shape[1]} features",
            "Target": self.card.target,
            "Classes": "; ".join(
                f"{label}: {count:,} rows ({count / len(self.y):.1%})"
                for label, count in counts.items()
            ),
            "Take care": self.card.cautions,
            "Creators": self.card.creators,
            "Source": self.card.source,
            "Licence": self.card.licence,
            "Our changes": self.card.changes,
        }
        return {name: text for name, text in facts.items() if text}

    def __repr__(self) -> str:
        facts = (f"{name}: {text}" for name, text in self._facts().items())
        return "\n".join([self.card.title, self.card.about, *facts])

    def _repr_html_(self) -> str:
        left = 'style="text-align:left;vertical-align:top"'
        rows = "".join(
            f"<tr><th {left}>{name}</th><td {left}>{escape(text)}</td></tr>"
            for name, text in self._facts().items()
        )
        return (
            f'<div style="max-width:56em"><p><b>{escape(self.card.title)}.</b> '
            f"{escape(self.card.about)}</p><table>{rows}</table></div>"
        )
