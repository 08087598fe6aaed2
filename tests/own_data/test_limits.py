"""Each constant that decides something, with a case on either side of it."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import expit

import imbalance_lab as lab
from imbalance_lab.own_data import batches
from imbalance_lab.own_data.checks import (
    falls,
    groups,
    near_perfect,
    oversampling,
    time,
)
from imbalance_lab.own_data.checks.give_aways import give_aways
from imbalance_lab.own_data.contest.candidates import Candidate
from imbalance_lab.own_data.contest.choice import simplest_that_stands
from imbalance_lab.own_data.decision import fit_curve
from imbalance_lab.own_data.evaluation.figures import Figure
from imbalance_lab.own_data.features import Encoding
from imbalance_lab.own_data.learning_curve import LearningCurve
from tests.own_data.tables import labelled, plain, setup_of

sides = pytest.mark.parametrize


def figure(value, error):
    return Figure(value, np.array([error]))


def variance(figure):
    return float(figure.influence @ figure.influence)


@sides(
    ("clear", "roc_auc", "average_precision", "standard_errors"),
    [
        (falls.USUALLY, 0.02, 0.05, 2.5),
        (falls.ON_LATER_ROWS, 0.02, 0.08, 3.3),
        (groups.IF_BEYOND_DOUBT, 0.02, 0.05, 1),
        (groups.AMONG_NUMBERS, 0.03, 0.12, 3.5),
    ],
    ids=["usually", "on later rows", "beyond doubt", "among numbers"],
)
@sides(("factor", "is_clear"), [(0.95, False), (1.05, True)])
def test_a_fall_must_be_large_and_beyond_chance(
    clear, roc_auc, average_precision, standard_errors, factor, is_clear, monkeypatch
):
    monkeypatch.setattr(falls, "_ranking", lambda figures, _: figures)
    setup = SimpleNamespace(sample=SimpleNamespace(variance=variance))
    none = figure(0, 0)
    for before in (
        [figure(factor * roc_auc, 0), none],
        [none, figure(factor * average_precision, 0)],
        [figure(factor * standard_errors * 0.1, 0.1), none],
    ):
        assert falls._falls(before, [none, none], setup, clear) is is_clear


@sides(("error", "is_ruled_out"), [(0.0045, True), (0.0055, False)])
def test_a_first_look_rules_a_fall_out_only_with_room_for_chance(
    error, is_ruled_out, monkeypatch
):
    """A fall of .01 and two standard errors must stay under the .02 that counts."""
    none = figure(0, 0)
    rankings = iter([[figure(0.01, error), none], [none, none]])
    monkeypatch.setattr(falls, "_ranking", lambda *_: next(rankings))
    setup = SimpleNamespace(sample=SimpleNamespace(variance=variance))
    scores = pd.Series([0.5])
    assert falls._cannot_fall(scores, scores, setup, falls.USUALLY) is is_ruled_out


@sides(
    ("auc_gain", "errors", "assumed", "changes"),
    [
        (0.1, 1.4, True, False),
        (0.1, 1.6, True, True),
        (0.001, 9, True, True),
        (0.014, 9, False, False),
        (0.016, 9, False, True),
    ],
)
def test_what_it_takes_to_beat_a_simpler_model(auc_gain, errors, assumed, changes):
    linear, boosting = (Candidate(m, "plain", None) for m in ("linear", "boosting"))
    sample = SimpleNamespace(variance=variance, ranking=lambda figures: figures)
    sample.of = lambda rows: sample

    def reading(gain):
        better, none = figure(gain, gain / errors), figure(0, 0)
        return sample, {
            linear: SimpleNamespace(rows=None, scores=(none, none)),
            boosting: SimpleNamespace(rows=None, scores=(better, none)),
        }

    readings = [reading(auc_gain), reading(0)]
    first, other = readings if assumed else readings[::-1]
    assert simplest_that_stands(first, [other]) is (boosting if changes else linear)


@sides(("n_gaps", "is_tried"), [(150, True), (151, False)])
def test_a_date_with_many_gaps_is_not_tried_as_the_time(n_gaps, is_tried):
    days = np.random.default_rng(0).integers(900, size=1500)
    dates = pd.Series(pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D"))
    table = plain().assign(day=dates.mask(dates.index < n_gaps))
    assert ("day" in time._possible_times(setup_of(table))) is is_tried


def with_a_late_change(n_rows, usual, latest):
    """Exactly these shares are positive, in the last fifth and before it."""
    place = np.arange(n_rows)
    share = np.where(place < 0.8 * n_rows, usual, latest)
    rare = np.diff(np.floor(np.r_[0, share.cumsum()] + 1e-6)).astype(int)
    table = pd.DataFrame({"n": place, "x": np.sin(place), "rare": rare})
    return setup_of(table, time="n")


@sides(
    ("n_rows", "latest", "differs"),
    [
        (40_000, 0.13, False),
        (40_000, 0.137, True),
        (1000, 0.2, False),
        (2000, 0.2, True),
    ],
)
def test_the_positive_share_must_change_by_a_quarter_and_beyond_chance(
    n_rows, latest, differs
):
    assert (
        time._latest_share_differs(with_a_late_change(n_rows, 0.1, latest)) == differs
    )


@sides(("spread", "is_code"), [(0.4, False), (1.2, True)])
def test_whole_numbers_are_codes_too_only_beyond_doubt(spread, is_code):
    rng = np.random.default_rng(0)
    code = rng.integers(100, size=3000)
    table = labelled(0, -2 + rng.normal(0, spread, 100)[code], code=code)
    encodings = setup_of(table).features["code"].encodings
    assert (Encoding.TARGET in encodings) is is_code


@sides(("n_positive", "asks"), [(1, True), (3, False)])
def test_a_mark_of_the_common_class_is_all_but_free_of_positives(n_positive, asks):
    rare = np.zeros(4000, dtype=int)
    rare[:n_positive] = rare[-400:] = 1
    mark = np.where(np.arange(4000) < 1000, "repaid", "open")
    table = pd.DataFrame({"mark": mark, "x": np.sin(np.arange(4000)), "rare": rare})
    assert bool(give_aways(setup_of(table))) is asks


@sides(
    ("roc_auc", "recall", "asks"),
    [(0.9985, 0.975, False), (0.9991, 0.5, True), (0.99, 0.981, True)],
)
def test_what_counts_as_almost_perfect(roc_auc, recall, asks, monkeypatch):
    monkeypatch.setattr(near_perfect, "_leans_on", lambda *_: ["a"])
    found = SimpleNamespace(roc_auc=roc_auc, precision=1, recall=recall)
    assert bool(near_perfect.near_perfect(found, None, setup_of(plain()), [])) is asks


@sides(
    ("n_rows", "n_copied", "is_more"),
    [(1000, 149, False), (1000, 151, True), (30, 8, False), (30, 9, True)],
)
def test_one_class_must_have_many_more_copies_and_beyond_chance(
    n_rows, n_copied, is_more
):
    place = np.arange(n_rows)
    assert oversampling._is_clearly_more(place < n_copied, place < 0) == is_more


@sides(
    ("gain", "margin", "helps"),
    [(0.011, 0.005, True), (0.009, 0.005, False), (0.009, 0.012, None)],
)
def test_a_doubling_must_gain_enough_to_be_worth_the_work(gain, margin, helps):
    rows = [[gain, gain - margin, gain + margin], [0, -0.01, 0.01]]
    gains = pd.DataFrame(rows, columns=["gain", "low", "high"])
    assert LearningCurve(pd.DataFrame(), gains).helps is helps


@sides(("tails", "is_squashed"), [(np.asarray, False), (np.sinh, True)])
def test_scores_are_squashed_only_if_that_fits_better(tails, is_squashed):
    rng = np.random.default_rng(0)
    x = rng.normal(0, 2, 3000)
    curve = fit_curve(tails(x), rng.binomial(1, expit(x - 3)), np.ones(3000), False)
    assert bool(curve["squash"]) is is_squashed


def test_a_curve_never_turns_the_ranking_round():
    y = np.arange(200) % 2
    assert fit_curve(-1.0 * y, y, np.ones(200), False)["slope"] > 0


@sides(("shift", "is_refused"), [(-0.2, False), (-0.5, True)])
def test_scores_are_refused_only_if_they_clearly_point_the_wrong_way(shift, is_refused):
    sizes = (1000, 100)
    rare = np.repeat([0, 1], sizes)
    normal = np.concatenate([stats.norm.ppf((np.arange(n) + 0.5) / n) for n in sizes])
    table = pd.DataFrame({"score": normal + shift * rare, "rare": rare})
    if is_refused:
        with pytest.raises(ValueError, match="point the wrong way"):
            lab.evaluate(table, "rare", "score")
    else:
        assert lab.evaluate(table, "rare", "score").worth_using is False


def test_a_budget_must_give_each_fold_two_rows():
    assert setup_of(plain(), budget=10).goal.budget == 10 / 1500
    with pytest.raises(ValueError, match="at least 10"):
        _ = setup_of(plain(), budget=9).goal


def test_going_forwards_the_first_two_fifths_only_train():
    first, *_ = with_a_late_change(1000, 0.1, 0.1).splitter.folds(0)
    assert len(first.train) == pytest.approx(400, abs=10)


AMOUNTS = np.linspace(-100, 100, 1000)
SHOPS = np.array(["a", "b"] * 450 + ["c"] * 100, dtype=object)


def changed(values, n_rows, to, size=100):
    batch = values[:: len(values) // size].copy()
    batch[:n_rows] = to
    return batch


def sizes_times(factor):
    return factor * np.linspace(0.9, 1.1, 100) * 50


BATCHES = {
    "is empty": (AMOUNTS, changed(AMOUNTS, 40, np.nan), changed(AMOUNTS, 41, np.nan)),
    "is empty, in a small batch": (AMOUNTS, np.full(19, np.nan), np.full(20, np.nan)),
    "runs from": (AMOUNTS, changed(AMOUNTS, 9, 999), changed(AMOUNTS, 10, 999)),
    "runs from, a little": (
        AMOUNTS,
        changed(AMOUNTS, 10, 199),
        changed(AMOUNTS, 10, 201),
    ),
    "runs from, in a small batch": (
        AMOUNTS,
        changed(AMOUNTS, 4, 999, 20),
        changed(AMOUNTS, 5, 999, 20),
    ),
    "is typically": (AMOUNTS, sizes_times(1 / 7.5), sizes_times(1 / 8.5)),
    "is new": (SHOPS, changed(SHOPS, 15, "z"), changed(SHOPS, 16, "z")),
}


@sides("case", BATCHES)
def test_where_a_batch_begins_to_look_broken(case):
    training, ordinary, broken = BATCHES[case]
    if training.dtype == object:
        ordinary[50] = broken[50] = "b"
    assert complaint(training, ordinary) is None
    assert complaint(training, broken).startswith(case.partition(",")[0])


def complaint(training, batch):
    kind = "text" if training.dtype == object else "number"
    y = np.arange(len(training)) % 2
    profile = batches.profile_of(pd.Series(training), training, kind, y)
    return batches.complaint(batch, profile)


@sides(
    ("value", "n_before", "warns"),
    [(50, 19, True), (50, 21, False), (0, 190, True), (0, 210, False)],
)
def test_one_value_in_a_whole_batch_is_odd_unless_it_was_common(value, n_before, warns):
    training = changed(AMOUNTS, n_before, value, size=1000)
    assert bool(complaint(training, np.full(30, float(value)))) is warns
