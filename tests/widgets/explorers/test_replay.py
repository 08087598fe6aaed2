"""DeskExplorer: its numbers, worked out afresh, and its words."""

import pytest

import imbalance_lab as lab
from tests.widgets.examples import (
    YEAR,
    labels,
    make,
)


def test_its_numbers_are_right():
    explorer, rows = make("DeskExplorer", month=3), YEAR.payments.query("month == 3")
    caught = rows.query("checked and fraud")
    saved = caught["amount"].sum() - 5 * 120
    assert explorer.summary.startswith(
        f"In March your 120 checks caught {len(caught)} of {rows['fraud'].sum()} "
        f"frauds, and saved €{saved:,.0f}."
    )
    assert labels(explorer) == ["March"]
    with pytest.raises(TypeError, match=r"desk\.play"):
        lab.widgets.DeskExplorer(lab.Desk())
