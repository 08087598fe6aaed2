import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import imbalance_lab as lab

DATA = lab.simulate(3000, prevalence=0.1)
WINE = lab.load("wine", multiclass=True)
TREE = DecisionTreeClassifier(max_depth=4, random_state=0)


@parametrize_with_checks(
    [
        lab.ClusterGateClassifier(LogisticRegression(), random_state=0),
        lab.MergeThenSplitClassifier(LogisticRegression()),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def gate(y=DATA.y, **settings):
    return lab.ClusterGateClassifier(TREE, random_state=0, **settings).fit(DATA.X, y)


def test_a_gate_that_drops_nothing_is_the_plain_model():
    model = gate(n_clusters=2, budget=0)
    assert not model.dropped_.any()
    plain = TREE.fit(DATA.X, DATA.y).predict_proba(DATA.X)
    assert np.array_equal(model.predict_proba(DATA.X), plain)


@pytest.mark.parametrize("budget", [0.01, 0.1, 0.5, 0.99])
def test_the_gate_drops_the_safest_clusters_that_fit_the_budget(budget):
    model = gate(budget=budget)
    cluster = model.gate_.predict(DATA.X.to_numpy())
    rates, rare = (DATA.y.groupby(cluster).agg(how) for how in ("mean", "sum"))
    dropped, gone = model.dropped_, model.dropped_[cluster]
    assert rates[dropped].max() <= rates[~dropped].min()
    assert rare[dropped].sum() <= 300 * budget
    assert rare[dropped].sum() + rare[rates[~dropped].idxmin()] > 300 * budget

    scores = model.predict_proba(DATA.X)[:, 1]
    assert np.allclose(scores[gone], rates[cluster[gone]])
    assert model.estimator_.tree_.n_node_samples[0] == (~gone).sum()
    assert list(model.estimator_.feature_names_in_) == ["x1", "x2"]


def test_the_gate_keeps_the_rare_class_whatever_it_is_called():
    worded = gate(np.where(DATA.y, "fraud", "legit")).predict_proba(DATA.X)
    assert np.allclose(worded[:, 0], gate().predict_proba(DATA.X)[:, 1])


@pytest.mark.parametrize("merge", [["q3", "q4"], ["q9", "q5", "q7"]])
def test_merged_probabilities_are_the_product_of_the_two_steps(merge):
    y = "q" + WINE.y.astype(str)
    model = lab.MergeThenSplitClassifier(TREE, merge).fit(WINE.X, y)
    probabilities, inside = model.predict_proba(WINE.X), y.isin(merge)
    group = TREE.fit(WINE.X, y.mask(inside, "group")).predict_proba(WINE.X)[:, :1]
    within = TREE.fit(WINE.X[inside], y[inside]).predict_proba(WINE.X)
    assert np.allclose(probabilities[:, np.isin(model.classes_, merge)], group * within)
    assert np.allclose(probabilities.sum(axis=1), 1)
    assert set(model.predict(WINE.X)) <= set(y)


def test_bad_requests_name_the_cause():
    with pytest.raises(ValueError, match=r"two or more of the labels.*3 \(20 rows\)"):
        lab.MergeThenSplitClassifier(TREE, [3, 10]).fit(WINE.X, WINE.y)
    with pytest.raises(TypeError, match="no probabilities"):
        lab.MergeThenSplitClassifier(SVC(), [3, 4]).fit(WINE.X, WINE.y)
    with pytest.raises(ValueError, match="budget == "):
        gate(budget=5)


def test_the_gate_may_spend_its_whole_budget_and_no_more():
    counts = np.array([[500, 0], [50, 15], [400, 5]])
    dropped = [lab.clusters_to_drop(counts, b).tolist() for b in (0, 0.24, 0.25)]
    assert dropped == [[True, False, False], [True, False, False], [True, False, True]]
