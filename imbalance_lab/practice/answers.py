"""Compare and print whatever a learner's code returns."""

from typing import Any

import numpy as np
import pandas as pd


def same(got: Any, expected: Any, tolerance: float) -> bool:
    """Equal in value, whatever the container: a list, an array or a Series."""
    if isinstance(expected, BaseException):
        return type(got) is type(expected)
    try:
        if isinstance(expected, str):
            return got.strip().casefold() == expected.casefold()
        if isinstance(expected, dict):
            return dict(got).keys() == expected.keys() and all(
                same(got[key], value, tolerance) for key, value in expected.items()
            )
        if isinstance(expected, set):
            return set(got) == expected
        if isinstance(expected, tuple):
            pairs = zip(got, expected, strict=True)
            return all(same(a, b, tolerance) for a, b in pairs)
        return np.shape(got) == np.shape(expected) and np.allclose(
            np.asarray(got), expected, rtol=0, atol=tolerance, equal_nan=True
        )
    except Exception:  # Whatever cannot be compared with the answer is not the answer.
        return False


def brief(value: Any) -> str:
    """A value, short enough for a sentence."""
    if isinstance(value, pd.DataFrame):
        return f"a table of {len(value)} rows"
    if isinstance(value, np.ndarray | pd.Series | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:.5g}"
    if isinstance(value, dict):
        pairs = (f"{brief(k)}: {brief(v)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        more = f", … {len(value)} in all" if len(value) > 12 else ""
        items = ", ".join(map(brief, value[:12])) + more
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return repr(value)[:200]
