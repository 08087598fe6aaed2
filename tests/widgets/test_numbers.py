"""What each widget shows, recomputed with scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from pytest import approx
from scipy.stats import ttest_rel
from sklearn import metrics
from sklearn.covariance import EllipticEnvelope
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

import imbalance_lab as lab
from imbalance_lab.widgets import plane
from tests.widgets.examples import (
    CHANCES,
    COUNTS,
    GRADES,
    GROUPS,
    SCORES,
    SIGNS,
    STORMY,
    WHEN,
    YEAR,
    Y,
    labels,
    make,
)


@pytest.mark.parametrize("threshold", [0, 0.13, 0.5, 1])
def test_ThresholdExplorer(threshold):
    explorer, flagged = (
        make("ThresholdExplorer", threshold=threshold),
        threshold <= SCORES,
    )
    tn, fp, fn, tp = metrics.confusion_matrix(Y, flagged).ravel()
    assert explorer.numbers == approx(
        {"tn": tn, "fp": fp, "fn": fn, "tp": tp}
        | {
            "accuracy": metrics.accuracy_score(Y, flagged),
            "precision": metrics.precision_score(Y, flagged, zero_division=0),
            "recall": metrics.recall_score(Y, flagged),
            "f1": metrics.f1_score(Y, flagged),
        }
    )
    assert f"Hits: {tp} of a possible 100. False alarms: {fp:,}." in explorer.summary


def test_ImbalanceExplorer():
    shown = make("ImbalanceExplorer", prevalence=0.1, separation=1.5).numbers
    train, test = lab.simulate(2000, 0.1, 1.5, 0), lab.simulate(20_000, 0.1, 1.5, 1)
    flagged = LogisticRegression().fit(train.X, train.y).predict(test.X)
    assert shown["baseline"] == approx(0.9)
    assert shown["accuracy"] == approx(metrics.accuracy_score(test.y, flagged))
    assert shown["recall"] == approx(metrics.recall_score(test.y, flagged))


def test_CurveExplorer():
    shown = make("CurveExplorer", prevalence=0.5, recall=0.8).numbers
    rows = np.repeat(np.arange(len(Y)), np.where(Y, 19, 1))  # 1,900 of each class
    y, scores = Y[rows], SCORES[rows]
    flagged = scores >= shown["threshold"]
    assert shown["roc_auc"] == approx(metrics.roc_auc_score(y, scores))
    assert shown["average_precision"] == approx(
        metrics.average_precision_score(y, scores)
    )
    assert shown["precision"] == approx(metrics.precision_score(y, flagged))
    assert metrics.recall_score(y, flagged) == approx(0.8)


def test_SamplerPlayground():
    shown = make("SamplerPlayground", ratio=0.5, neighbours=3).numbers
    data, new = lab.toy(), lab.toy(n_rows=5000, random_state=1)
    sampler = SMOTE(sampling_strategy=0.5, k_neighbors=3, random_state=0)
    model = plane.curved_model().fit(*sampler.fit_resample(data.X, data.y))
    scores, flagged = model.predict_proba(new.X)[:, 1], model.predict(new.X)
    assert shown == approx(
        {
            "common": 450,
            "rare": 225,
            "recall": metrics.recall_score(new.y, flagged),
            "precision": metrics.precision_score(new.y, flagged),
            "average_precision": metrics.average_precision_score(new.y, scores),
        }
    )


def cost(y, flagged, miss):
    return (metrics.confusion_matrix(y, flagged) * [[0, 1], [miss, 0]]).sum()


def test_RemedyExplorer():
    shown = make("RemedyExplorer", miss=9, resampling="SMOTE").numbers
    data, new = lab.toy("overlap", 600), lab.toy("overlap", 10_000, 1)
    plain = LogisticRegression().fit(data.X, data.y).predict_proba(new.X)[:, 1]
    weighted = LogisticRegression(class_weight={0: 1, 1: 9}).fit(data.X, data.y)
    rows = SMOTE(random_state=0).fit_resample(data.X, data.y)  # 60 × 9 = 540
    decisions = {
        "weights": weighted.predict(new.X),
        "resampling": LogisticRegression().fit(*rows).predict(new.X),
        "threshold": plain >= 0.1,
    }
    expected = {name: cost(new.y, flagged, 9) for name, flagged in decisions.items()}
    agreement = np.isin(sum(decisions.values()), [0, 3]).mean()
    assert shown == expected | {
        "plain": cost(new.y, plain >= 0.5, 9),
        "agreement": agreement,
    }


def test_CostExplorer():
    shown = make("CostExplorer", miss=50, budget=0.05).numbers
    _, fp, fn, tp, _ = metrics.confusion_matrix_at_thresholds(Y, SCORES)
    assert shown == {
        "threshold 0.5": cost(Y, SCORES >= 0.5, 50),
        "the formula": cost(Y, SCORES >= 1 / 51, 50),
        "cheapest": (fp + 50 * fn).min(),
        "cheapest in budget": (fp + 50 * fn)[tp + fp <= 100].min(),
    }


def test_AnomalyExplorer():
    shown = make("AnomalyExplorer", distance=1.5, labels=2, detector="EllipticEnvelope")
    shift, truth = 1.5 / np.sqrt(2), [0] * 1900 + [1] * 100
    new = np.r_[shown.new_common, shown.new_scatter + shift]
    normality = EllipticEnvelope(random_state=0).fit(shown.common).score_samples(new)
    rows = np.r_[shown.common, shown.scatter[:2] + shift]
    scores = plane.curved_model().fit(rows, [0] * 500 + [1] * 2).predict_proba(new)
    assert shown.numbers["detector"] == approx(metrics.roc_auc_score(truth, -normality))
    assert shown.numbers["classifier"] == approx(
        metrics.roc_auc_score(truth, scores[:, 1])
    )


def test_EvidenceExplorer():
    explorer = make("EvidenceExplorer", positives=30, gain=0.05)
    truth, widths, losses = np.ones(30), [], []
    for study in explorer.studies:
        old, new = np.repeat([1, 1, 0, 0], study), np.repeat([1, 0, 1, 0], study)
        losses.append(new.sum() <= old.sum())
        if len(widths) < 20:
            r, z = metrics.recall_score(truth, old), 1.959964
            widths.append(2 * z * np.sqrt(30 * r * (1 - r) + z**2 / 4) / (30 + z**2))
    assert explorer.numbers == approx(
        {"width": np.mean(widths), "wrong_winner": np.mean(losses)}
    )
    assert explorer.studies.mean(axis=0) / 30 == approx(
        [0.65, 0.05, 0.1, 0.2], abs=0.01
    )


@pytest.mark.parametrize("corrected", [False, True])
def test_CalibrationExplorer(corrected):
    shown = make("CalibrationExplorer", corrected=corrected).numbers
    data, new = lab.simulate(6000, 0.05), lab.simulate(40_000, 0.05, random_state=1)
    model = LogisticRegression().fit(
        *SMOTE(random_state=0).fit_resample(data.X, data.y)
    )
    model.intercept_ += corrected * np.log(1 / 19)
    scores = model.predict_proba(new.X)[:, 1]
    assert shown["mean_score"] == approx(scores.mean())
    assert shown["roc_auc"] == approx(metrics.roc_auc_score(new.y, scores))
    assert shown["cost"] == cost(new.y, scores >= 1 / 6, 5)


def test_BaggingExplorer():
    explorer = make("BaggingExplorer", bags=6)
    data, new = lab.toy(), lab.toy(n_rows=3000, random_state=1)
    votes = []
    for bag in explorer.bags["balanced"][:6]:
        assert data.y[bag].mean() == 0.5
        tree = DecisionTreeClassifier(random_state=0).fit(data.X.iloc[bag], data.y[bag])
        votes.append(tree.predict(new.X))
    share = np.mean(votes, axis=0)
    assert explorer.numbers == approx(
        {
            "average_precision": metrics.average_precision_score(new.y, share),
            "recall": metrics.recall_score(new.y, share > 0.5),
        }
    )


def test_SeverityExplorer():
    shown = make("SeverityExplorer", too_low=3).numbers
    # With these costs the cheapest answer is the distribution's 3/4 quantile.
    decision = (CHANCES.cumsum(axis=1) >= 0.75).argmax(axis=1)
    assert (shown["confusion"] == metrics.confusion_matrix(GRADES, decision)).all()
    assert shown["cost"] == approx(
        4 * metrics.mean_pinball_loss(GRADES, decision, alpha=0.75)
    )


def test_GateExplorer():
    shown = make("GateExplorer", budget=0.12).numbers
    n = (COUNTS + 1).ravel()
    truth, through = np.repeat([0, 1] * 4, n), np.repeat([0, 0, 1, 1, 0, 0, 1, 1], n)
    assert shown == approx(
        {"rows_kept": through.mean(), "recall": metrics.recall_score(truth, through)}
    )


def test_ContestExplorer():
    shown = make(
        "ContestExplorer", table="wine", model="forest", metric="ROC AUC"
    ).numbers
    folds = lab.stored_contest().query("table == 'wine' and model == 'forest'")
    plain, smote = (folds["roc_auc"][folds["remedy"] == r] for r in ("plain", "SMOTE"))
    assert shown["SMOTE"].mean == approx(smote.mean() - plain.mean())
    assert shown["SMOTE"].t == approx(
        ttest_rel(smote, plain).statistic / np.sqrt(1 + 15 / 4)
    )


def test_the_contests_sentence_calls_a_higher_f1_better_and_a_higher_brier_worse():
    f1, brier = (
        make("ContestExplorer", metric=m) for m in ("F1 at 0.5", "Brier score")
    )
    for explorer in (f1, brier):
        assert all(difference.low > 0 for difference in explorer.numbers.values())
    assert f1.summary.endswith("better 7, unclear 0, worse 0.")
    assert brier.summary.endswith("better 0, unclear 0, worse 7.")


def test_WindowExplorer():
    series = pd.Series(STORMY, WHEN).astype(float)
    feature = series.rolling("6h").mean().shift(freq="4h").reindex(WHEN).fillna(0)
    shuffled = np.random.default_rng(0).permutation(2000)
    explorer = lab.widgets.WindowExplorer(WHEN[shuffled], STORMY[shuffled])
    explorer.controls["gap"].value = 4
    quality = metrics.average_precision_score(STORMY, feature.round(9))
    assert explorer.numbers["average_precision"] == approx(quality)
    assert (
        f"ends 4 h before each row has an average precision of {quality:.2f}"
        in explorer.summary
    )
    assert "own answer" in make("WindowExplorer", gap=0).summary


def test_GroupExplorer():
    explorer = make("GroupExplorer", first=0.2, second=0.02)
    for n, (name, threshold) in enumerate([("east", 0.2), ("west", 0.02)]):
        y, flagged = Y[name == GROUPS], SCORES[name == GROUPS] >= threshold
        right = [
            flagged.mean(),
            metrics.recall_score(y, flagged),
            flagged[y == 0].mean(),
        ]
        right.append(metrics.precision_score(y, flagged))
        assert [pair[n] for pair in explorer.numbers.values()] == approx(right)
        assert labels(explorer)[4 * n : 4 * n + 4] == [f"{r:.0%}" for r in right]
    with pytest.raises(ValueError, match="one of two groups"):
        lab.widgets.GroupExplorer(Y, SCORES, np.arange(2000) % 3)


def test_LabellingExplorer():
    messages = lab.load("messages").frame.query("part == 'train'")
    has_keyword = messages["text"].str.contains("lost|stolen", case=False)
    urgent = lab.load("messages").y[messages.index]
    explorer = make("LabellingExplorer", way="by keyword", rounds=8)
    assert has_keyword.sum() <= explorer.numbers["labels"] == 200
    assert explorer.numbers["found"] == approx(urgent[has_keyword].sum(), abs=2)
    assert f"find {explorer.numbers['found']} of the {urgent.sum()}" in explorer.summary


def test_FocalExplorer():
    plain = make("FocalExplorer", weight=10).numbers
    rare = metrics.log_loss(Y, SCORES, sample_weight=10 * Y, normalize=False)
    total = metrics.log_loss(Y, SCORES, sample_weight=1 + 9 * Y, normalize=False)
    assert plain["easy rare"] + plain["hard rare"] == approx(rare / total)
    explorer = lab.widgets.FocalExplorer([0, 1], [0.05, 0.5])
    explorer.controls["gamma"].value = 2
    easy, hard = -(0.05**2) * np.log(0.95), -(0.5**2) * np.log(0.5)
    assert explorer.numbers["easy common"] == approx(easy / (easy + hard))
    assert labels(explorer) == ["0%", "0%", "0%", "100%"]


def test_MonitorExplorer():
    explorer = make("MonitorExplorer", month=9, fault="halved")
    a, b, c, d = *SIGNS.loc[9, ["a", "b"]] / 2, *SIGNS.loc[8, ["c", "d"]] / 2
    assert explorer.numbers == {"a": a, "b": b, "c": c, "d": d}
    assert explorer.summary == (
        f"September: a {a:.0%}, b {b:.0%}. August's labels: c {c:.0%}, d {d:.0%}."
    )
    assert make("MonitorExplorer", month=5).summary.endswith("No labels are in yet.")
    with pytest.raises(ValueError, match="same months"):
        lab.widgets.MonitorExplorer({"one": SIGNS, "other": SIGNS[1:]})
    with pytest.raises(ValueError, match="'e', which is not a column"):
        lab.widgets.MonitorExplorer({"one": SIGNS}, late=["e"])


def test_DeskExplorer():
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
