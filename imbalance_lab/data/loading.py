"""Load the real tables that ship with the course."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from imbalance_lab.data.cards import CARDS
from imbalance_lab.data.dataset import Dataset
from imbalance_lab.data.recipes import RECIPES


def load(name: str, *, numeric: bool = False, multiclass: bool = False) -> Dataset:
    """Load one of the course's real tables. Nothing is downloaded.

    Parameters
    ----------
    name : str
        "thyroid", "bank", "crashes", "shuttle", "satellite", "wine", "heart",
        "flights", "messages" or "clothes".
    numeric : bool, default=False
        Give ``X`` as floats with no gaps. Yes/no becomes 1/0, other text becomes a
        0/1 column per category, and a gap takes a fixed ordinary value. No mean,
        scale or label is consulted, so this is safe to do before a split.
    multiclass : bool, default=False
        Give all the classes in ``y``. For crashes, satellite, wine and clothes.

    Examples
    --------
    >>> thyroid = load("thyroid")
    >>> thyroid.X.shape, int(thyroid.y.sum())
    ((3163, 25), 151)
    """
    if name not in RECIPES:
        raise ValueError(
            f"There is no table called {name!r}. Choose from: {', '.join(RECIPES)}."
        )
    recipe, card = RECIPES[name], CARDS[name]
    if numeric and recipe.is_prose:
        raise ValueError(
            f"{name!r} holds sentences, whose words must be learnt from the training "
            "rows. Leave numeric= out, and start your pipeline with TfidfVectorizer."
        )
    frame = pd.read_csv(Path(__file__).parent / "tables" / f"{name}.csv.gz")
    frame = frame.rename(columns=lambda c: recipe.names.get(c, c.replace(" ", "_")))
    for column, spelt_out in recipe.values.items():
        frame[column] = frame[column].replace(spelt_out).astype("str")

    if not multiclass:
        y = recipe.is_rare(frame[recipe.target]).astype(int)
    elif recipe.classes is None:
        several = ", ".join(n for n, r in RECIPES.items() if r.classes)
        raise ValueError(
            f"{name!r} comes with two classes only. multiclass=True is for: {several}."
        )
    else:
        column, classes, description = recipe.classes
        frame = frame[frame[column].isin(classes)].reset_index(drop=True)
        y = frame[column].astype(type(classes[0]))
        card = replace(card, target=description)

    X = frame.drop(columns=[recipe.target, *recipe.not_features])
    if numeric:
        X = _as_numbers(X.fillna(recipe.fill))
        gaps = ", ".join(f"{column} {value}" for column, value in recipe.fill.items())
        changes = f"{card.changes} In .X, any text is coded as 0/1 columns."
        if gaps:
            changes += f" Gaps are set to: {gaps}."
        card = replace(card, changes=changes)
    return Dataset(X, y, frame, card)


def _as_numbers(X: pd.DataFrame) -> pd.DataFrame:
    yes_no = {c: X[c] == "yes" for c in X if X[c].isin(["yes", "no"]).all()}
    return pd.get_dummies(X.assign(**yes_no)).astype(float)
