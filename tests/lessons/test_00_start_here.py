"""Lesson 00: what it says about its widget."""

import pytest


@pytest.mark.backs("down to about 0.05", "its accuracy gets *worse*")
def test_a_low_threshold_finds_most_deaths_and_loses_accuracy(at):
    default, low = at(), at(threshold=0.05)
    assert default["recall"] < 0.5 < low["recall"]
    assert low["fp"] > 10 * default["fp"]
    assert low["accuracy"] < default["accuracy"]
