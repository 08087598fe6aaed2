"""The estimate against the truth, and the model against the simple rules."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

import imbalance_lab as lab
from benchmarks.promises import PLAIN_MODELS, one_run
from imbalance_lab.own_data.evaluation import held_out
from tests.own_data.tables import compare, customers, known, labelled, plain

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]
COSTS = lab.Costs(false_alarm=2, miss=20)
SETTLED = {"groups": False, "time": False}


@pytest.mark.parametrize(
    "kind", ["clean", "heavy tails", "ties, with a budget", "sampled, with prevalence="]
)
def test_intervals_cover_what_the_model_then_does(kind):
    """A small share of the benchmark: 20 tables, with five intervals each."""
    runs = [one_run(kind, s, True, models="linear", **PLAIN_MODELS) for s in range(20)]
    held = pd.DataFrame(runs).filter(regex="held (?!slope|intercept)")
    assert held.to_numpy().mean() >= 0.9
    assert (pd.DataFrame(runs).filter(like="width").mean() < 0.3).all()


def test_the_estimate_is_that_of_the_rows_in_out_of_fold():
    table = plain().set_axis(np.arange(1500)[::-1] * 10)
    table["rare"] = table["rare"].map({0: "ok", 1: "bad"}).mask(np.arange(1500) == 3)
    study = compare(table, costs=COSTS)
    rows, found = study.out_of_fold, study.estimate
    assert rows.index.equals(table.index)
    assert rows.iloc[3].isna().all()
    assert rows["label"].dropna().tolist() == table["rare"].dropna().tolist()
    rows = rows.dropna()
    bad, flagged = rows["label"] == "bad", rows["flagged"].astype(bool)
    tn, fp, fn, tp = metrics.confusion_matrix(bad, flagged).ravel()
    assert (found.counts.tp, found.counts.fp, found.counts.fn) == (tp, fp, fn)
    assert (found.counts.tn, found.cost) == (tn, approx((2 * fp + 20 * fn) / 1499))
    assert found.roc_auc == approx(metrics.roc_auc_score(bad, rows["probability"]))
    assert found.f1 == approx(metrics.f1_score(bad, flagged))
    assert study.checks["model"][100] == bad[rows["probability"].rank() > 1399].sum()
    assert study.checks["random"][100] == approx(100 * bad.mean())
    for words in (
        f"It finds {tp} of the {tp + fn} cases",
        f"{fp} are false alarms",
        f"costs {2 * fp + 20 * fn:,}, against {20 * bad.sum():,} for flagging nobody",
    ):
        assert words in repr(study)


def test_no_rows_label_has_a_say_in_its_own_probability_or_flag():
    table = known("600 patients")[0]
    study = compare(table)
    sample = study.held_out.sample
    scores = table["age"].to_numpy()[study.held_out.sample.rows]
    # Two rows of one fifth swap their labels, which leaves the fifths as they were.
    fifth = held_out._fifths(sample, 0)[0].test
    pair = [fifth[sample.y[fifth] == label][0] for label in (0, 1)]
    swapped = scores.copy()
    swapped[pair] = scores[pair[::-1]]
    before, after = (
        held_out.cross_calibrated(s, False, sample, 0) for s in (scores, swapped)
    )
    assert sorted(before[fifth]) == sorted(after[fifth])
    assert (np.delete(before, fifth) != np.delete(after, fifth)).all()
    assert abs(study.calibration.slope - 1) > 0.01
    assert np.ptp(study.calibration.intervals["slope"]) > 0.5


def test_a_trained_models_intervals_allow_for_its_own_variation():
    """The same scores, from elsewhere, have no model and no curve to vary."""
    study = compare(plain(6000), **SETTLED)
    review = lab.evaluate(study.out_of_fold, "label", "probability")
    ours, theirs = (
        np.ptp(r.calibration.intervals["intercept"]) for r in (study, review)
    )
    assert (ours / theirs) ** 2 == approx(1.4 * 1.3)


def test_the_best_of_several_models_gets_a_more_cautious_lower_end():
    rivals = dict.fromkeys("abcdef", "linear")
    one, six = (
        compare(plain(), models=m, **SETTLED).estimate for m in ("linear", rivals)
    )
    assert six.intervals["recall"][0] < one.intervals["recall"][0] - 0.01
    assert six.intervals["recall"][1] == one.intervals["recall"][1]


def test_intervals_count_customers_and_not_their_rows():
    once, eight = (compare(customers(500, n), groups="who").estimate for n in (1, 8))
    widths = [np.ptp(each.intervals["roc_auc"]) for each in (once, eight)]
    assert widths[1] == approx(widths[0], rel=0.2)


def test_without_drift_a_forward_test_gets_ordinary_intervals():
    study = compare(known("idle ids and dates")[0], time="day")
    assert not study.estimate.drifts
    assert len(study.estimate.periods) == 5
    shuffled = compare(known("idle ids and dates")[0], time=False)
    widths = [np.ptp(each.estimate.intervals["roc_auc"]) for each in (study, shuffled)]
    # It tests only three fifths of the rows, and allows 2 for refitting, not 1.4.
    assert widths[0] < 2 * np.sqrt(2 / 1.4) * widths[1]


def test_under_drift_the_range_is_for_the_next_period():
    table, new = known("a fading signal", n_fresh=20_000)
    study = compare(table, time="day")
    got = lab.Sweep(new["rare"], study.model.predict_proba(new)[:, 1]).roc_auc
    low, high = study.estimate.intervals["roc_auc"]
    assert study.estimate.drifts
    assert low < got < study.estimate.roc_auc - 0.05 < high
    assert "wide enough for the next period" in repr(study)
    assert np.isnan(study.calibration.intervals["slope"]).all()


def test_a_gain_that_has_gone_by_the_latest_period_is_not_worth_using():
    a, day = plain(8000)["a"], np.arange(8000)
    table = labelled(0, -3 + np.where(day < 7000, 2.5, -1) * a, a=a, day=day)
    study = compare(table, time="day", costs=COSTS)
    assert (study.simple_rules["gain"] > 0.3).all()
    assert study.worth_using is False


def test_a_sampled_table_is_judged_and_calibrated_at_the_true_prevalence():
    table, new = known("sampled, with prevalence=", n_fresh=30_000)
    as_it_is, study = (compare(table, costs=COSTS, prevalence=p) for p in (None, 0.03))
    flags = study.model.predict(new)
    assert study.model.predict_proba(new)[:, 1].mean() == approx(0.03, abs=0.004)
    assert study.estimate.precision == approx(new["rare"][flags == 1].mean(), abs=0.05)
    assert as_it_is.estimate.precision > study.estimate.precision + 0.1
    assert study.estimate.counts.tp + study.estimate.counts.fn == 45
    assert "true share of 3%" in repr(study)


def test_a_price_for_each_row_costs_less_than_its_average_does():
    table, new = known("a price for each row", n_fresh=30_000)

    def paid(miss):
        study = compare(table, costs=lab.Costs(false_alarm=50, miss=miss))
        flags, rare = study.model.predict(new), new["rare"]
        cost = (50 * flags * (1 - rare) + new["amount"] * (1 - flags) * rare).mean()
        return cost, study.estimate.cost

    (own, promised), (average, _) = paid("amount"), paid(table["amount"].mean())
    assert own < 0.95 * average
    assert promised == approx(own, rel=0.2)


@pytest.mark.parametrize("models", ["linear", "boosting"])
def test_a_budget_smaller_than_the_top_block_of_ties_is_explained(models):
    plan = np.random.default_rng(0).choice(list("abc"), 2000, p=[0.15, 0.15, 0.7])
    table = labelled(0, -3.5 + 3 * (plan == "a") + (plan == "b"), plan=plan)
    small, enough = (compare(table, budget=b, models=models) for b in (0.1, 0.2))
    assert small.model.predict(table).sum() == small.estimate.flagged == 0
    assert "all alike and outnumber the budget" in small.verdict[0]
    assert (enough.model.predict(table) == (plan == "a")).all()
    assert enough.estimate.flagged == (plan == "a").mean()


def test_where_flagging_everybody_is_as_cheap_the_model_is_not_worth_using():
    bank = lab.load("bank")
    table = bank.X.assign(rare=bank.y)
    dear, fair = (
        compare(table, costs=lab.Costs(false_alarm=1, miss=m)) for m in (50, 8)
    )
    assert (dear.worth_using, fair.worth_using) == (False, True)
    assert "not worth using" in dear.verdict[0]
    assert "than flagging everybody" in dear.verdict[0]
    assert fair.verdict[0].startswith("The model is worth using")
    share = bank.y.mean()
    assert dear.simple_rules["measure"].tolist() == approx([50 * share, 1 - share])


def test_the_prices_at_half_and_double_are_those_of_a_study_at_those_prices():
    study, double = (
        compare(plain(), costs=lab.Costs(false_alarm=2, miss=m)) for m in (20, 40)
    )
    prices, counts = study.prices.set_index("miss"), study.estimate.counts
    assert prices.index.tolist() == [10, 20, 40]
    assert prices["cost"][[20, 40]].tolist() == [
        study.estimate.cost,
        double.estimate.cost,
    ]
    assert prices["cost_unchanged"][40] * 1500 == approx(2 * counts.fp + 40 * counts.fn)


RULES = {
    "a score": lambda risk: risk,
    "a score where high is safe": lambda risk: 600 - 40 * risk,
    "booleans": lambda risk: risk > 0.9,
    "yes and no": lambda risk: pd.Series(np.where(risk > 0.9, "Yes", "No")),
    "a mark or a gap": lambda risk: pd.Series(np.where(risk > 0.9, "review", None)),
}


@pytest.mark.parametrize("rule", RULES)
def test_todays_rule_is_a_rival_and_no_feature(rule):
    table = plain()
    best, poor = (
        compare(
            table.assign(old=RULES[rule](risk)), costs=COSTS, current="old", **SETTLED
        )
        for risk in (1.5 * table["a"] + 0.8 * table["b"], table["c"])
    )
    assert "old" in best.left_out
    assert (best.worth_using, poor.worth_using) == (False, True)
    assert "than today's rule" in best.verdict[0]
    assert poor.versus_current.loc["ROC AUC", "low"] > 0.2


def test_no_rule_may_overspend_the_budget():
    table = plain().assign(old=lambda t: t["a"] > 0)
    rules = compare(table, budget=150, current="old").simple_rules
    assert rules["flagged"].to_dict() == approx(
        {"nobody": 0, "random": 150, "current": 150}
    )


@pytest.mark.parametrize(
    ("table", "helps"),
    [(known("150 diagnoses")[0], True), (plain(8000), False)],
    ids=["many codes to learn", "two slopes to learn"],
)
def test_the_learning_curve_says_whether_more_rare_rows_would_help(table, helps):
    study = compare(table, **SETTLED)
    curve = study.learning_curve()
    assert curve.helps is helps
    assert curve.table.index[-1] == approx(0.8 * study.n_positive, abs=1)
    assert curve.table["ROC AUC"].iloc[-1] == approx(study.estimate.roc_auc, abs=0.01)
    assert ("would probably help" in repr(curve)) == helps
