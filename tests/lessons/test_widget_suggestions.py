"""Each thing that a lesson says to try in a widget, tried on that lesson's widget."""

import re
from functools import cache

import numpy as np
import pytest
from pytest import approx

from imbalance_lab.widgets.playground import _outcome
from imbalance_lab.widgets.samplers import SAMPLERS
from tools.build_lessons import scripts
from tools.lesson_widgets import cells, widget_of, widget_places

BACKED = {script.name[:2]: [] for script in scripts()}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)


@cache
def opened(number):
    """The lesson's widget, and its first settings."""
    widget = widget_of(number)
    return widget, {name: control.value for name, control in widget.controls.items()}


def backs(number, *quotes):
    """Mark a test as the evidence for these words. `at` sets the controls for it."""
    BACKED[number] += quotes

    def setter(**values):
        widget, first = opened(number)
        for name, value in (first | values).items():
            widget.controls[name].value = value
            assert widget.controls[name].value == value
        return dict(widget.numbers, sentence=widget.summary)

    return pytest.mark.parametrize("at", [setter], ids=[number])


def options(number, control):
    found = opened(number)[0].controls[control].options
    return [each[1] if isinstance(each, tuple) else each for each in found]


def column(frames, name):
    return np.array([frame[name] for frame in frames])


@pytest.mark.parametrize("number", BACKED)
def test_every_suggestion_is_backed(number):
    prose = " ".join(" ".join(cell.source for cell in cells(number)).split())
    assert [quote for quote in BACKED[number] if quote not in prose] == []
    for place in widget_places(number):
        bullets = re.findall(r"(?m)^- .*(?:\n  .*)*", cells(number)[place - 1].source)
        bullets = [" ".join(bullet.split()) for bullet in bullets]
        assert [b for b in bullets if not any(q in b for q in BACKED[number])] == []


@backs("00", "down to about 0.05", "its accuracy gets *worse*")
def test_a_low_threshold_finds_most_deaths_and_loses_accuracy(at):
    default, low = at(), at(threshold=0.05)
    assert default["recall"] < 0.5 < low["recall"]
    assert low["fp"] > 10 * default["fp"]
    assert low["accuracy"] < default["accuracy"]


@backs("01", "lower the prevalence. Accuracy rises", "separation to 6", "Does balance")
def test_rarity_raises_accuracy_and_only_overlap_hurts(at):
    shares = sorted(options("01", "prevalence"), reverse=True)
    frames = [at(prevalence=share, separation=2) for share in shares]
    assert (np.diff(column(frames, "accuracy")) > 0).all()
    assert frames[-1]["recall"] < 0.2 < 0.8 < frames[0]["recall"]
    assert at(prevalence=shares[-1], separation=6)["recall"] > 0.8
    assert at(prevalence=0.5, separation=0.5)["accuracy"] < 0.65


@backs("02", "nine ill patients in ten", "Drag to 0, and then to 1", "between 0.1 and")
def test_recall_is_bought_with_precision_and_accuracy_hardly_notices(at):
    frames = [at(threshold=t / 100) for t in range(1, 100, 2)]
    enough = [frame for frame in frames if frame["recall"] >= 0.9][-1]
    assert enough["precision"] < at()["precision"] - 0.1
    assert at(threshold=0)["f1"] < 0.1 > at(threshold=1)["f1"]
    assert at(threshold=1)["accuracy"] > 0.95
    assert np.ptp(column(frames[5:45], "accuracy")) < 0.03


@backs("03", "Which curve moves?", "happens to the work?", "looks far better")
def test_only_the_precision_recall_curve_moves_with_prevalence(at):
    frames = [at(prevalence=share) for share in sorted(options("03", "prevalence"))]
    assert np.ptp(column(frames, "roc_auc")) < 1e-9
    assert (np.diff(column(frames, "precision")) > 0).all()
    assert at(prevalence=0.001)["average_precision"] < 0.05
    assert at(prevalence=0.5)["average_precision"] > 2 * at()["average_precision"]


@backs("04", "Which of the three bars moves least?")
def test_smote_moves_the_ranking_least(at):
    frames = [at(ratio=ratio) for ratio in options("04", "ratio")]
    moved = [np.ptp(column(frames, n)) for n in ("recall", "precision")]
    assert np.ptp(column(frames, "average_precision")) < min(moved) / 3


@backs("04", "Choose ADASYN", "Set the data to *apart*")
def test_adasyn_chases_strays_and_two_variants_fail_on_separate_classes(at):
    assert at(sampler="ADASYN")["precision"] < at(sampler="MSMOTE")["precision"] - 0.1
    assert (
        "silently did nothing"
        in at(sampler="BorderlineSMOTE", data="apart")["sentence"]
    )
    assert "refused" in at(sampler="ADASYN", data="apart")["sentence"]


@backs(
    "04", "each oversampler swells the flagged region", "Some of those do real damage"
)
def test_every_oversampler_trades_precision_for_recall(at):
    names = list(SAMPLERS)
    plain = _outcome("islands", 0).numbers
    for name in names[: names.index("RandomUnderSampler")]:
        for k in options("04", "neighbours"):
            frame = at(sampler=name, neighbours=k)
            if "refused" not in frame["sentence"]:
                assert frame["recall"] > plain["recall"], (name, k)
                assert frame["precision"] < plain["precision"], (name, k)
                assert frame["average_precision"] < plain["average_precision"] + 0.02
    assert at(sampler="NearMiss-1")["average_precision"] < 0.2


@backs(
    "05", "It opens on NearMiss-1", "It keeps just as few rows", "more and more neigh"
)
def test_near_miss_ruins_what_random_keeps_and_editing_acts_as_a_threshold(at):
    near, random = at(), at(sampler="RandomUnderSampler")
    assert near["common"] == random["common"]
    assert near["average_precision"] < 0.2 < 0.7 < random["average_precision"]
    assert at(ratio=0.15)["average_precision"] > 0.6
    few, many = (at(sampler="EditedNearestNeighbours", neighbours=k) for k in (1, 20))
    assert many["recall"] > few["recall"]
    assert many["precision"] < few["precision"]


@backs("06", "Drag the slider from 1 to 30", "Only a few are left, so luck enters")
def test_the_three_roads_agree_for_a_model_that_fits(at):
    assert min(at(miss=miss)["agreement"] for miss in options("06", "miss")) > 0.95
    dropping = {"miss": 30, "resampling": "drop common rows"}
    assert at(**dropping)["agreement"] < at(miss=30)["agreement"]
    assert at(**dropping, model="curved logistic regression")["agreement"] < 0.97


@backs("06", "hardly lower its cost. SMOTE and dropping common rows do")
def test_only_new_or_missing_points_move_a_grown_tree(at):
    for how in options("06", "resampling"):
        frame = at(miss=30, model="fully grown tree", resampling=how)
        assert min(frame["weights"], frame["threshold"]) > 0.9 * frame["plain"]
        assert (frame["resampling"] < 0.8 * frame["plain"]) == (how != "copy rare rows")


@backs("07", "price of a miss from 1 to 100", "how far can you stray", "budget of 10%")
def test_the_formula_stays_near_the_bottom_and_the_budget_stops_short(at):
    for miss in (1, 2, 5, 10, 20, 50, 100):
        default, formula, best, _ = list(at(miss=miss).values())[:4]
        assert formula < 1.06 * best
        assert (default < 1.05 * best) == (miss <= 2)
    frames = [at(budget=budget) for budget in (0.1, 0.2, 0.5)]
    tight, enough, ample = (list(frame.values())[3] for frame in frames)
    assert "too small" in frames[0]["sentence"]
    assert tight - enough > 3 * (enough - ample) >= 0
    assert enough < 1.05 * ample


@backs(
    "08", "from 4.5 down to 0", "Can any of them be rescued?", "a single labelled row"
)
def test_every_detector_fails_inside_the_crowd_where_one_label_is_enough(at):
    for name in options("08", "detector"):
        assert at(distance=4.5, detector=name)["detector"] > 0.95
        assert at(distance=0, detector=name)["detector"] < 0.5
    assert min(at(distance=d, labels=1)["classifier"] for d in (0, 2, 4)) > 0.7


@backs("09", "a true gain of 0.03", "nine times in ten", "Set the true gain to 0")
def test_a_small_gain_needs_hundreds_of_rare_rows(at):
    wrong = {n: at(positives=n)["wrong_winner"] for n in options("09", "positives")}
    assert wrong[15] > 0.2
    assert wrong[100] > 0.1 > wrong[1000]
    assert at(gain=0.0)["width"] > 0.3


@backs("10", "any amount of SMOTE", "Tick the correction", "choose NearMiss")
def test_the_correction_repairs_smote_and_not_near_miss(at):
    ratios = options("10", "ratio")
    raw = [at(ratio=ratio) for ratio in ratios]
    assert (np.diff(column(raw, "mean_score")) > 0).all()
    assert np.ptp(column(raw, "roc_auc")) < 0.01
    mended = [at(ratio=ratio, corrected=True) for ratio in ratios]
    assert column(mended, "mean_score") == approx(0.05, abs=0.01)
    assert at(sampler="NearMiss", corrected=True)["cost"] > 1.1 * mended[-1]["cost"]


@backs("11", "first five bags", "Go on to 40", "Switch to plain bags")
def test_the_vote_improves_then_levels_off_and_balanced_bags_flag_more(at):
    one, five, twenty, forty = (at(bags=n)["average_precision"] for n in (1, 5, 20, 40))
    assert five > one + 0.1
    assert abs(forty - twenty) < (twenty - one) / 5
    assert at(bags=40)["recall"] > at(bags=40, kind="plain")["recall"] + 0.1


@backs("12", "At a price of 1", "half of the deaths are called fatal", "At 50,")
def test_the_price_of_rating_too_low_pushes_decisions_upwards(at):
    def shares(price):
        counts = np.array(at(too_low=price)["confusion"])
        return counts / counts.sum(axis=1, keepdims=True)

    assert shares(1)[:, 1:3].sum(axis=1).mean() > 0.4
    half = next(s for s in map(shares, options("12", "too_low")) if s[4, 4] >= 0.5)
    assert half[0, 3] > 0.5
    assert shares(50)[:, 3:].sum(axis=1).min() > 0.95
    assert shares(50)[4, 4] > shares(50)[0, 4] + 0.3


@backs("13", "move in jumps", "halves the model's work", "were perfect")
def test_the_gate_moves_in_jumps_and_caps_recall(at):
    frames = [at(budget=n / 100) for n in range(0, 60, 3)]
    assert 2 < len(set(column(frames, "rows_kept"))) <= 7
    half = next(frame for frame in frames if frame["rows_kept"] <= 0.5)
    assert 0.85 < half["recall"] < 1


@backs("14", "It opens on F1 at 0.5", "thyroid and boosting", "wine and the forest")
def test_the_contests_wins_vanish_with_a_threshold(at):
    def tests(**values):
        return [d for name, d in at(**values).items() if name != "sentence"]

    assert all(d.low > 0 for d in tests())
    assert not any(d.low > 0 for d in tests(metric="F1 at its own threshold"))
    assert any(d.high < 0 for d in tests(table="thyroid", model="boosting"))
    wine = tests(table="wine", model="forest", metric="average precision")
    assert any(d.low < 0 < d.mean for d in wine)


@backs(
    "15", "Choose `housing_loan`", "Is the model still worth using?", "Upload a file"
)
def test_the_form_counts_each_target_and_a_dear_miss_makes_the_model_useless(at):
    assert at(target="housing_loan") != at(target="deposit")
    form = opened("15")[0]
    form.roles["duration"].value = "Not known in time"
    worth = []
    for miss in (8, 100):
        form.inputs["miss"].value = miss
        form.inputs["run"].click()
        worth.append(form.study.worth_using)
    assert worth == [True, False]


@backs("16", "from 2 hours to 24", "Why is a week so poor?", "the best score of all")
def test_fresh_news_is_worth_most_and_no_gap_is_a_leak(at):
    def worth(**values):
        return at(**values)["average_precision"] - at()["chance"]

    windows, gaps = options("16", "window"), options("16", "gap")
    assert worth(gap=24) < worth(gap=2) / 3
    assert min(windows, key=lambda window: worth(window=window)) == 168
    assert worth(window=1, gap=0) == max(
        worth(window=w, gap=g) for w in windows for g in gaps
    )


@backs("17", "At 0.1 for both", "false positive rates match", "any two thresholds")
def test_two_groups_cannot_match_on_every_rate(at):
    def gaps(frame):
        names = "recall", "false positive rate", "precision"
        return [abs(np.log(frame[name][0] / frame[name][1])) for name in names]

    _, alarms, precision = gaps(at())
    assert precision < 0.1 < 0.5 < alarms
    steps = options("17", "first")
    level = min((at(first=t) for t in steps), key=lambda frame: gaps(frame)[1])
    assert level["recall"][0] < level["recall"][1] - 0.1
    assert level["precision"][0] > level["precision"][1]
    assert min(max(gaps(at(first=a, second=b))) for a in steps for b in steps) > 0.15


@backs("18", "Go to 20 rounds", "Why does it stop?", "At 4 rounds")
def test_the_model_finds_most_and_keywords_run_out(at):
    likely, random = at(rounds=20), at(rounds=20, way="at random")
    assert likely["found"] > 10 * random["found"]
    assert likely["average_precision"] > random["average_precision"] + 0.05
    early, late = (at(rounds=n, way="by keyword")["found"] for n in (8, 20))
    assert 100 < early < late < early + 10
    assert at(rounds=4)["found"] > 80


@backs(
    "19",
    "With a gamma of 0",
    "Raise gamma to 2",
    "raise the weight to 100",
    "under a tenth",
)
def test_gamma_favours_hard_rows_and_a_weight_favours_a_class(at):
    plain, focal, weighted = at(), at(gamma=2), at(weight=100)
    assert 0.03 < plain["easy common"] < 0.1
    assert focal["easy common"] < 0.01
    assert focal["hard rare"] > plain["hard rare"]
    assert weighted["hard common"] < 0.01 < 0.03 < focal["hard common"]


@backs("20", "at the end of August", "both lift the prevalence", "upper panels exactly")
def test_each_fault_shows_in_its_own_signs(at):
    none, broken, more, changed = options("20", "fault")
    usual, august = (
        at(month=8),
        {f: at(month=8, fault=f) for f in (broken, more, changed)},
    )
    assert august[broken]["out of range"] > 0.95 > 0.3 > usual["out of range"]
    assert august[broken]["flag rate"] < usual["flag rate"] / 2
    assert august[more]["flag rate"] == approx(usual["flag rate"], abs=0.02)
    assert august[changed] == usual
    usual, busier, other = (at(month=9, fault=f) for f in (none, more, changed))
    assert min(busier["prevalence"], other["prevalence"]) > 1.5 * usual["prevalence"]
    assert busier["ROC AUC"] == approx(usual["ROC AUC"])
    assert other["ROC AUC"] < usual["ROC AUC"] - 0.2


@backs("21", "Why does the line slope", "a new crowd of frauds", "three bad months")
def test_the_replay_shows_the_new_fraud_and_the_broken_feed(at):
    rows = opened("21")[0].year.payments
    crowd = rows["risk"].between(0.3, 0.4).groupby(rows["month"]).sum()
    assert crowd[5] > 5 * crowd[1]
    assert rows.query("checked and not best").groupby("month").size().min() > 30
    skills = column([at(month=month) for month in range(1, 13)], "skill")
    assert np.ptp(np.argsort(skills)[:3]) == 2
