import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics

from imbalance_lab import Costs, Sweep


@st.composite
def cases(draw):
    """Labels of both classes, with scores that are often tied or all equal."""
    y = np.array([0, 1, *draw(st.lists(st.integers(0, 1), max_size=30))])
    score = draw(
        st.sampled_from(
            [st.just(0.3), st.integers(0, 4).map(lambda n: n / 4), st.floats(-9, 9)]
        )
    )
    scores = np.array(draw(st.lists(score, min_size=len(y), max_size=len(y))))
    weight = st.lists(st.floats(0.1, 5), min_size=len(y), max_size=len(y))
    weights = draw(st.none() | weight.map(np.array))
    return y, scores, weights


def every_decision(scores):
    return [scores >= threshold for threshold in [np.inf, *np.unique(scores)]]


def counts(y, flagged, weights=None):
    return metrics.confusion_matrix(y, flagged, sample_weight=weights).ravel()


@given(cases())
def test_ranking_metrics_are_scikit_learns(case):
    y, scores, w = case
    sweep = Sweep(y, scores, sample_weight=w)
    assert sweep.roc_auc == approx(metrics.roc_auc_score(y, scores, sample_weight=w))
    assert sweep.average_precision == approx(
        metrics.average_precision_score(y, scores, sample_weight=w)
    )


@given(cases(), st.data())
def test_a_point_is_scikit_learns_confusion_matrix(case, data):
    y, scores, w = case
    threshold = data.draw(st.sampled_from(list(scores)) | st.floats(allow_nan=False))
    point = Sweep(y, scores, sample_weight=w).at(threshold)
    flagged = scores >= threshold
    assert [point.tn, point.fp, point.fn, point.tp] == approx(counts(y, flagged, w))
    expected = metrics.precision_recall_fscore_support(
        y, flagged, average="binary", sample_weight=w, zero_division=0
    )
    assert (point.precision, point.recall, point.f1) == approx(expected[:3])


@given(cases())
def test_best_f1_is_the_best_of_all_decisions(case):
    y, scores, w = case
    point = Sweep(y, scores, sample_weight=w).best_f1()
    each = [metrics.f1_score(y, d, sample_weight=w) for d in every_decision(scores)]
    assert point.f1 == approx(max(each))
    reached = metrics.f1_score(y, scores >= point.threshold, sample_weight=w)
    assert reached == approx(point.f1)


@given(cases(), st.floats(0.1, 50), st.floats(0.1, 50), st.floats(-5, 0))
def test_cheapest_is_the_cheapest_of_all_decisions(case, false_alarm, miss, hit):
    y, scores, w = case
    costs = Costs(false_alarm=false_alarm, miss=miss, hit=hit)
    point = Sweep(y, scores, sample_weight=w).cheapest(costs)
    prices = [0, false_alarm, miss, hit]
    each = [counts(y, d, w) @ prices for d in every_decision(scores)]
    assert costs.total(point) == approx(min(each), abs=1e-9)


@given(cases(), st.integers(0, 40))
def test_a_budget_is_filled_as_far_as_ties_allow_and_never_exceeded(case, budget):
    y, scores, _ = case
    point = Sweep(y, scores).within_budget(budget)
    sizes = [d.sum() for d in every_decision(scores)]
    assert point.flagged == max(size for size in sizes if size <= budget)
    assert (scores >= point.threshold).sum() == point.flagged


@given(cases(), st.floats(0, 1))
def test_floors(case, floor):
    y, scores, _ = case
    sweep = Sweep(y, scores)
    points = [sweep.at(t) for t in sweep.thresholds]
    enough = [p.flagged for p in points if p.recall >= floor]
    assert sweep.with_recall(floor).flagged == min(enough)
    precise = [p.tp for p in points if p.precision >= floor]
    assert sweep.with_precision(floor).tp == max(precise, default=0)


@given(cases(), st.sampled_from([("legit", "fraud"), (1, 2), (2, 1), (False, True)]))
def test_any_labels_in_pandas_give_the_same(case, names):
    y, scores, _ = case
    assume(len(set(scores)) > 1)
    labels = pd.Series([names[label] for label in y], index=range(len(y), 0, -1))
    for column in (labels, labels.astype("category"), labels.convert_dtypes()):
        sweep = Sweep(column, pd.DataFrame(scores), pos_label=names[1])
        assert sweep.best_f1() == Sweep(y, scores).best_f1()


@pytest.mark.parametrize("y", [[0, 1, 0], [-1, 1, -1], [False, True, False]])
def test_the_positive_class_defaults_to_one(y):
    assert Sweep(y, [0.1, 0.9, 0.2]).roc_auc == 1


def test_an_int_budget_is_a_count_and_a_float_is_a_share():
    sweep = Sweep(np.arange(100) % 2, np.arange(100))
    flagged = [sweep.within_budget(b).flagged for b in (1, 1.0, 0.29, np.int64(7))]
    assert flagged == [1, 100, 29, 7]


def test_the_cheapest_choice_can_be_to_flag_nobody():
    point = Sweep([1, 0, 0], [0.1, 0.5, 0.9]).cheapest(Costs(false_alarm=1, miss=1))
    assert (point.threshold, point.flagged) == (np.inf, 0)


@pytest.mark.parametrize(
    ("y", "scores", "message"),
    [
        ([0, 1], [0.1, np.nan], "1 missing.*fill them or leave"),
        ([0, None, 1], [1, 2, 3], "y_true has 1 missing"),
        ([0, 1], [0.1, np.inf], "infinite.*np.clip"),
        ([0, 0], [0.1, 0.2], r"only one class, 0 \(2 rows\).*stratify"),
        ([], [], "no rows"),
        ([0, 1, 0], [0.1, 0.2], "3 rows but y_score has 2.*same split"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], r"2 columns.*\[:, 1\]"),
        ([1, 1, 2], [1, 2, 3], r"1 \(2 rows\), 2 \(1 rows?\).*pos_label=2"),
        (["ok", "ok", "bad"], [1, 2, 3], "unclear.*pos_label='bad'"),
        ([0.1, 0.5, 0.9], [0, 1, 0], "3 labels.*swap the arguments"),
        ([0, 1], ["no", "yes"], "must hold numbers.*not from predict"),
    ],
)
def test_bad_input_names_the_cause_and_the_cure(y, scores, message):
    with pytest.raises(ValueError, match=message):
        Sweep(y, scores)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.within_budget(100.0), "an int such as 100"),
        (lambda s: s.within_budget(-1), "count of rows"),
        (lambda s: s.at(np.nan), "NaN"),
        (lambda s: s.with_recall(90), "Write 90% as 0.9"),
        (lambda s: s.interval("auc"), "Choose from average_precision"),
        (lambda s: s.interval("recall"), "depends on a threshold"),
        (lambda s: s.interval("roc_auc", threshold=0.5), "leave threshold= out"),
        (lambda s: s.interval("roc_auc", n_resamples=5), "at least 100"),
        (lambda s: Sweep([0, 1], [0, 1], pos_label="1"), "not in y_true"),
        (lambda s: Sweep([0, 1], [0, 1], sample_weight=[1, 0]), "each class"),
    ],
)
def test_bad_questions_name_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call(Sweep([0, 1, 0, 1], [0.1, 0.2, 0.3, 0.4]))


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("threshold", [0.7, 0.1, np.float64(0.7), np.float32(0.7)])
def test_a_threshold_flags_what_numpy_would(dtype, threshold):
    scores = np.array([0.1, 0.7, 0.7, 0.9], dtype=dtype)
    point = Sweep([0, 1, 0, 1], scores).at(threshold)
    assert point.flagged == (scores >= threshold).sum()


def test_a_huge_price_neither_overflows_nor_hides_the_false_alarms():
    sweep = Sweep([1] * 200 + [0] * 200, np.arange(400)[::-1])
    costs = Costs(false_alarm=1, miss=10**17)
    assert costs.total(sweep)[0] == costs.total(sweep.at(np.inf)) == 2 * 10**19
    assert sweep.cheapest(costs).flagged == 200
    gains = Costs(false_alarm=10**17, miss=1)
    assert sweep.cheapest(gains).flagged == 200
