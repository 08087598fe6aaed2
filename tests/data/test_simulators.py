import numpy as np
import pandas as pd
import pytest

import imbalance_lab as lab


@pytest.mark.parametrize(
    "make",
    [
        lambda: lab.simulate(300_000, 0.03, 1.5, n_features=4),
        lambda: lab.transactions(300_000, prevalence=0.01),
    ],
)
def test_the_true_probability_is_true_in_every_band(make):
    data = make()
    bands = pd.cut(data.true_probability, [0, 0.002, 0.01, 0.05, 0.2, 0.5, 1])
    for _, p in data.true_probability.groupby(bands):
        assert abs(data.y[p.index].sum() - p.sum()) < 4 * np.sqrt((p * (1 - p)).sum())


def test_separation_is_the_distance_between_the_classes():
    data = lab.simulate(100_000, 0.5, 3, n_features=5)
    common, rare = data.X.groupby(data.y).mean().to_numpy()
    assert np.linalg.norm(rare - common) == pytest.approx(3, abs=0.03)


def test_chunks_join_up_to_the_whole():
    chunks = lab.transactions(5000, 3, chunk_size=1234)
    joined = pd.concat(chunk.frame for chunk in chunks)
    pd.testing.assert_frame_equal(joined, lab.transactions(5000, 3).frame)
    assert joined["date"].is_monotonic_increasing
    assert joined["customer"].duplicated().any()


@pytest.mark.parametrize("make", [lab.simulate, lab.transactions])
def test_the_seed_decides_the_rows(make):
    first, again, other = (make(500, random_state=seed).X for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.simulate(1e4), "whole number"),
        (lambda: lab.simulate(1000, prevalence=2), "Write 2% as 0.02"),
        (lambda: lab.simulate(10, prevalence=0.01), "leave one class empty"),
        (lambda: lab.simulate(100, separation=-1), "0 or more"),
        (lambda: lab.transactions(100, chunk_size=0), "chunk_size"),
    ],
)
def test_bad_settings(call, message):
    with pytest.raises(ValueError, match=message):
        call()
