"""LabellingExplorer: its numbers, worked out afresh, and its words."""

from pytest import approx

import imbalance_lab as lab
from tests.widgets.examples import (
    make,
)


def test_its_numbers_are_right():
    messages = lab.load("messages").frame.query("part == 'train'")
    has_keyword = messages["text"].str.contains("lost|stolen", case=False)
    urgent = lab.load("messages").y[messages.index]
    explorer = make("LabellingExplorer", way="by keyword", rounds=8)
    assert has_keyword.sum() <= explorer.numbers["labels"] == 200
    assert explorer.numbers["found"] == approx(urgent[has_keyword].sum(), abs=2)
    assert f"find {explorer.numbers['found']} of the {urgent.sum()}" in explorer.summary
