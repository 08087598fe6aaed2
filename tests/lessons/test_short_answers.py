"""The lines to paste at the top of each lesson run, and do what the lesson says."""

import re

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

import imbalance_lab as lab
from tools.build_lessons import read, script_of, scripts

DATA = lab.simulate(12_000, prevalence=0.04, n_features=4)


def pasted(number, y=DATA.y, **more):
    """The names that the lines leave behind, given those that the prose names."""
    cells = read(script_of(number)).cells
    assert cells[1].metadata.tags == ["short-answer"]
    (lines,) = re.findall(r"```python\n(.*?)```", cells[1].source, re.DOTALL)
    parts = train_test_split(DATA.X, y, stratify=y, random_state=0)
    names = dict(zip(["X_train", "X_test", "y_train", "y_test"], parts, strict=True))
    names |= {"X": DATA.X, "y": y, "model": LogisticRegression(), **more}
    exec(lines, names)
    return names


def printed(capsys):
    return [float(n) for n in re.findall(r"\d\.\d+", capsys.readouterr().out)]


def test_each_lesson_has_a_test_here():
    tested = {name[5:7] for name in globals() if re.match(r"test_\d\d", name)}
    assert tested == {script.name[:2] for script in scripts()[1:]}


def test_01_flags_a_tenth_and_finds_most(capsys):
    assert pasted("01")["flagged"].mean() == approx(0.1, abs=0.005)
    assert printed(capsys)[0] > 0.5


def test_02_reports_the_rare_class(capsys):
    pasted("02", y_test=[1, 1, 1, 1, 0, 0], y_pred=[1, 0, 0, 0, 1, 0])
    assert printed(capsys) == [0.5, 0.25]


def test_03_gives_both_measures_with_their_chance(capsys):
    sweep = lab.Sweep(DATA.y, pasted("03")["scores"])
    assert printed(capsys) == approx(
        [sweep.average_precision, 0.04, sweep.roc_auc, 0.5]
    )


def test_04_does_not_leak(capsys):
    pasted("04", y=np.random.default_rng(0).permutation(DATA.y))
    assert printed(capsys) == approx([0.04, 0.04], abs=0.015)


def test_05_scores_every_test_row_too_high():
    names = pasted("05")
    assert lab.Sweep(names["y_test"], names["scores"]).roc_auc > 0.85
    assert names["scores"].mean() > 2 * 0.04


def test_06_reaches_nearly_the_same_decisions():
    names = pasted("06")
    assert (names["by_weight"] == names["by_threshold"]).mean() > 0.99
    assert names["by_weight"].mean() > 0.05


def test_07_carries_the_cheapest_threshold():
    names = pasted("07")
    cheapest = lab.Sweep(DATA.y, names["scores"]).cheapest(
        lab.Costs(false_alarm=1, miss=20)
    )
    assert names["best"] == cheapest.threshold
    assert names["final"].predict(DATA.X).sum() == approx(cheapest.flagged, rel=0.05)


def test_08_is_the_right_way_round(capsys):
    pasted("08")
    assert printed(capsys)[0] > 0.7


def test_09_keeps_a_person_on_one_side():
    from sklearn.neighbors import KNeighborsClassifier

    person = np.arange(12_000) // 10
    noise = np.random.default_rng(0).random((1200, 4))[person]
    y = DATA.y.to_numpy()[person]
    names = pasted("09", y, X=noise, person=person, model=KNeighborsClassifier())
    assert max(names["later"].mean(), names["apart"].mean()) < 0.1


def test_10_is_true_on_average_and_at_the_top():
    names = pasted("10")
    risk, truth = names["risk"], DATA.true_probability[names["X_test"].index]
    assert risk.mean() == approx(0.04, abs=0.006)
    assert risk[names["top"]].mean() == approx(truth[names["top"]].mean(), abs=0.15)


def test_11_stops_early_and_lowers_the_threshold():
    model = pasted("11")["model"]
    assert model.estimator_.n_iter_ < 1000
    assert model.best_threshold_ < 0.5


def test_12_answers_in_labels_and_leans_away_from_the_dear_error():
    names = pasted(
        "12", y=np.digitize(DATA.X.sum(axis=1) + np.sin(range(12_000)), [1, 3]) + 5
    )
    assert set(names["decisions"]) == {5, 6, 7}
    assert names["decisions"].mean() > names["model"].predict(names["X_test"]).mean()


def test_13_undoes_the_sampling():
    table = DATA.X.assign(fraud=DATA.y)
    names = pasted("13", chunks=(table[n : n + 2000] for n in range(0, 12_000, 2000)))
    assert len(names["sample"]) < 0.15 * len(table)
    assert names["probability"].mean() == approx(0.04, abs=0.015)


def test_14_is_the_corrected_interval():
    names = pasted("14")
    ours = lab.paired_test(names["gains"], np.zeros(15), test_share=0.2)
    assert names["margin"] == approx(ours.high - ours.mean, rel=0.001)


@pytest.mark.filterwarnings("error")
def test_15_goes_from_a_file_to_a_report(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lab.load("bank").frame.to_csv("clients.csv", index=False)
    pasted("15")
    assert "\nThe model is worth using" in capsys.readouterr().out
    assert "The model is worth using" in (tmp_path / "report.html").read_text("utf-8")


def test_16_has_no_leak_and_searches_by_ranking():
    names = pasted("16")
    assert lab.Sweep(DATA.y, names["X"]["recent"].fillna(0)).roc_auc == approx(
        0.5, abs=0.05
    )
    assert 0.3 < names["search"].best_score_ < 0.7  # Accuracy would be above 0.9.


def test_17_counts_each_groups_rare_rows():
    names = pasted("17", group=DATA.X["x1"] > 1)
    assert names["falls"].importances_mean.min() > 0.05
    assert names["by_group"]["rare_rows"].sum() == names["y_test"].sum()


def test_18_suggests_urgent_messages():
    messages = lab.load("messages")
    texts, labels = messages.X["text"][::20], messages.y[::20]
    pool = messages.X["text"].drop(texts.index)
    names = pasted("18", texts=texts, labels=labels, pool=pool)
    assert messages.y[names["read_next"].index].sum() > 20


def test_19_mirrors_only_the_training_pictures():
    clothes = lab.load("clothes")
    images = clothes.X.to_numpy()[:4000].reshape(-1, 14, 14) / 255
    names = pasted("19", images=images, labels=clothes.y[:4000])
    assert (len(names["train"]), len(names["scores"])) == (6000, 1000)
    assert lab.Sweep(names["y_test"], names["scores"]).roc_auc > 0.95


def test_20_notices_a_wrong_unit_and_audits_a_twentieth(capsys):
    model, new = LogisticRegression().fit(DATA.X, DATA.y), DATA.X.assign(x2=100.0)
    pasted("20", model=model, X_new=new)
    assert re.search(r"range: x2 +1\.0", capsys.readouterr().out)
    names = pasted("20", model=model, X_new=DATA.X)
    assert names["audited"][~names["flagged"]].mean() == approx(0.05, abs=0.015)


def test_21_plays_a_year(capsys):
    year = pasted("21")["year"]
    checked = year.payments.query("checked")
    saved = checked["amount"][checked["fraud"]].sum() - 5 * len(checked)
    assert len(checked) == 12 * 120
    assert capsys.readouterr().out.startswith(f"You saved €{saved:,.0f}.")
