from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from imblearn.pipeline import make_pipeline
from imblearn.utils.estimator_checks import parametrize_with_checks
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import GridSearchCV

import imbalance_lab as lab

SAMPLERS = [lab.MSMOTE(random_state=0), lab.ClusterOverSampler(random_state=0)]
both = pytest.mark.parametrize("sampler", SAMPLERS, ids=lambda s: type(s).__name__)
DATA = lab.toy()


@parametrize_with_checks(SAMPLERS)
def test_imbalanced_learns_checks(estimator, check):
    check(estimator)


@both
def test_columns_text_labels_and_several_classes(sampler):
    y = pd.Series(np.where(DATA.y, np.where(DATA.X["x1"] > 0, "east", "west"), "ok"))
    X_new, y_new = clone(sampler).fit_resample(DATA.X, y)
    assert list(X_new) == ["x1", "x2"]
    assert X_new[:500].equals(DATA.X)
    assert y_new[:500].equals(y)
    assert y_new.value_counts().nunique() == 1

    chosen = clone(sampler).set_params(sampling_strategy={"west": 101})
    assert Counter(chosen.fit_resample(DATA.X, y)[1]) == {**Counter(y), "west": 101}


@both
def test_a_float_is_rare_over_common(sampler):
    sampler = clone(sampler).set_params(sampling_strategy=0.5)
    common, rare = np.bincount(sampler.fit_resample(DATA.X, DATA.y)[1])
    assert rare == common // 2


@both
def test_even_classes_stay_even(sampler):
    data = lab.simulate(100, 0.5)
    assert clone(sampler).fit_resample(data.X, data.y)[1].mean() == 0.5


@both
def test_in_a_search(sampler):
    model = make_pipeline(sampler, LogisticRegression())
    grid = {f"{model.steps[0][0]}__sampling_strategy": [0.2, 1.0]}
    search = GridSearchCV(model, grid, scoring="recall", error_score="raise")
    low, high = search.fit(DATA.X, DATA.y).cv_results_["mean_test_score"]
    assert low < high


@both
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (DATA.X.assign(town="Leeds"), DATA.y, r"text or dates: \['town'\]"),
        (DATA.X.assign(day=pd.Timestamp(0)), DATA.y, r"text or dates: \['day'\]"),
        (DATA.X.assign(age=np.nan), DATA.y, r"NaN.*\['age'\].*SimpleImputer"),
        (DATA.X, np.arange(500) == 0, "too few"),
    ],
)
def test_bad_input_names_the_cause(sampler, X, y, message):
    with pytest.raises(ValueError, match=message):
        clone(sampler).fit_resample(X, y)


@given(st.integers(0, 10_000), st.integers(2, 8))
def test_msmote_follows_its_rules(seed, k):
    data = lab.toy(n_rows=200, random_state=seed)
    X, y = data.X.to_numpy(), data.y.to_numpy()
    sampler = lab.MSMOTE(k_neighbors=k, random_state=seed)
    X_new, y_new = sampler.fit_resample(X, y)
    assert np.bincount(y_new).tolist() == [180, 180]

    nearest = pairwise_distances(X).argsort(axis=1)[:, 1 : k + 1]
    n_rare = y[nearest].sum(axis=1)
    kinds = np.select(
        [y == 0, n_rare == k, n_rare == 0], ["", "safe", "noise"], "border"
    )
    assert (sampler.kinds_ == kinds).all()
    for row, (start, end) in zip(X_new[200:], sampler.parents_, strict=True):
        rare_neighbours = nearest[start][y[nearest[start]] == 1]
        assert kinds[start] in ("safe", "border")
        assert end in rare_neighbours[: k if kinds[start] == "safe" else 1]
        detour = np.linalg.norm(X[[start, end]] - row, axis=1).sum()
        assert detour == pytest.approx(np.linalg.norm(X[start] - X[end]))


@pytest.mark.parametrize("dtype", ["int64", "uint8", "Int64"])
def test_msmote_does_not_truncate_integers(dtype):
    whole = (DATA.X * 10 + 100).round()
    sampler = lab.MSMOTE(random_state=0)
    expected, _ = sampler.fit_resample(whole, DATA.y)
    assert (expected % 1 > 0).any(axis=None)
    assert sampler.fit_resample(whole.astype(dtype), DATA.y)[0].equals(expected)
    as_array = whole.to_numpy(dtype.lower())
    assert np.allclose(sampler.fit_resample(as_array, DATA.y)[0], expected)


def test_msmote_takes_a_duplicate_for_a_neighbour_but_never_the_row_itself():
    X = np.r_[np.zeros((9, 1)), np.arange(10.0, 40)[:, None]]
    sampler = lab.MSMOTE(random_state=0)
    sampler.fit_resample(X, np.arange(39) < 9)
    assert (sampler.parents_[:, 0] != sampler.parents_[:, 1]).all()


def clusters_after(common, rare, **settings):
    sizes = [*common, *rare]
    cluster = np.repeat(np.arange(len(sizes)), sizes)
    X = (100 * cluster + np.linspace(0, 1, len(cluster)))[:, None]
    sampler = lab.ClusterOverSampler(
        n_clusters={0: len(common), 1: len(rare)}, random_state=0, **settings
    )
    X_new, _ = sampler.fit_resample(X, (cluster >= len(common)).astype(int))
    assert set(X_new.ravel()) == set(X.ravel())  # Nothing is lost or invented.
    return np.bincount(cluster[sampler.sample_indices_]).tolist()


def test_the_published_example_of_cluster_based_oversampling():
    assert clusters_after([10, 10, 10, 24], [2, 3, 2]) == [24] * 4 + [32] * 3


def test_a_cluster_beyond_its_share_keeps_its_rows():
    assert clusters_after([11, 10], [16, 1, 1]) == [11, 11, 16, 3, 3]
