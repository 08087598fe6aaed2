from html.parser import HTMLParser

import joblib
import numpy as np
import pandas as pd
import pytest
from imblearn import FunctionSampler
from imblearn.over_sampling import ADASYN
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

import imbalance_lab as lab
from imbalance_lab.study.candidates import SomeNeighbours

pytestmark = pytest.mark.filterwarnings("error")
NASTY = "<script>$\\alpha{$</script>`x`"


def compare(table, target="rare", **options):
    quick = {"models": "linear", "remedies": "undersampled", "repeats": 1}
    return lab.compare(table, target, progress=False, **quick | options)


def raw(n_rows=1500, seed=0):
    """Signal in two numbers, beside every awkward kind of column."""
    data, n = lab.simulate(n_rows, 0.08, random_state=seed), np.arange(n_rows)
    return data.X.assign(
        x2=data.X["x2"].mask(n % 50 == 0).mask(n == 7, np.inf),
        town=pd.Series(["Leeds", "york ", None, NASTY] * (n_rows // 4)),
        size=pd.Categorical(np.array(["S", "L"])[n % 2]),
        member=pd.array([True, False, None] * (n_rows // 3), "boolean"),
        visits=pd.array(np.where(n % 9, n % 13, None), "Int64"),
        joined=pd.Timestamp("2020-01-01", tz="UTC") + pd.to_timedelta(n * 7 % 900, "D"),
        charge=np.where(n % 40, (n % 97).astype(str), "free"),
        rare=np.where(data.y, "fraud", "legit"),
    )


@pytest.fixture(scope="module")
def study():
    return lab.compare(raw(), "rare", repeats=1, progress=False)


def test_the_default_contest(study):
    assert (study.pos_label, study.n_rows, study.n_positive) == ("fraud", 1500, 120)
    assert len(study.results) == 11
    assert (study.results["problem"] == "").all()
    assert study.winner is None
    assert "No remedy clearly beats the plain model" in repr(study)
    assert "such as 'free'" in " ".join(study.notes)


def test_the_model_takes_raw_rows_and_survives_joblib(study, tmp_path):
    joblib.dump(study.model, tmp_path / "model.joblib")
    model, new = joblib.load(tmp_path / "model.joblib"), raw(24_000, seed=1)
    new = new.assign(town="never seen", extra=1).iloc[::-1, ::-1]
    probabilities, answers = model.predict_proba(new)[:, 1], model.predict(new)
    assert ((answers == "fraud") == (probabilities >= model.threshold)).all()
    assert set(answers) == {"fraud", "legit"}
    assert probabilities.mean() == approx(0.08, abs=0.015)
    assert lab.Sweep(new["rare"], probabilities, "fraud").roc_auc > 0.9


def test_the_estimates_intervals_cover_what_the_model_then_does():
    new, covered = lab.simulate(100_000, 0.08, random_state=99), []
    for seed in range(20):
        study = compare(lab.simulate(1500, 0.08, random_state=seed).frame, remedies=[])
        sweep = lab.Sweep(new.y, study.model.predict_proba(new.X)[:, 1])
        real = {"roc_auc": sweep.roc_auc, "average_precision": sweep.average_precision}
        real["f1"] = sweep.at(study.model.threshold).f1
        ends = study.estimate.intervals
        covered.append([ends[m][0] <= value <= ends[m][1] for m, value in real.items()])
    assert (np.sum(covered, axis=0) >= 16).all()  # 19 are expected.


def test_the_model_refuses_rows_that_it_would_misread(study):
    with pytest.raises(ValueError, match=r"needs these columns too: \['x1'\]"):
        study.model.predict(raw().drop(columns="x1"))
    with pytest.raises(ValueError, match=r"'x1' was a number.*'1,5'"):
        study.model.predict(raw().assign(x1="1,5"))


def test_a_real_win_is_found_and_its_probabilities_are_repaired():
    rng, y = np.random.default_rng(0), np.arange(5000) < 100
    X = rng.normal(size=(5000, 5))
    X[y, 0] += 3
    X[-25:, 0] = 50
    table = pd.DataFrame(X).assign(rare=y)
    study = lab.compare(table, "rare", models=["linear"], progress=False)
    assert study.winner in ("weighted", "oversampled", "SMOTE", "undersampled")
    assert "A remedy wins" in repr(study)
    assert study.estimate.f1 > 0.4
    assert study.model.predict_proba(table)[:, 1].mean() == approx(0.02, abs=0.005)


def test_noise_seldom_has_a_winner_and_the_estimate_is_not_flattered():
    studies = []
    for seed in range(30):
        table = lab.simulate(400, 0.1, separation=0, random_state=seed).frame
        models = ["linear", KNeighborsClassifier(5), KNeighborsClassifier(15)]
        remedies = ["oversampled", "SMOTE", "undersampled"]
        studies.append(
            compare(table, models=models, remedies=remedies, random_state=seed)
        )
    assert sum(study.winner is not None for study in studies) <= 3
    assert np.mean([s.results["roc_auc"].max() for s in studies]) > 0.53
    assert np.mean([s.estimate.roc_auc for s in studies]) < 0.52
    assert sum("Do not rely on the model" in repr(study) for study in studies) >= 27


def test_samplers_see_only_training_rows_and_models_no_blended_category():
    sizes, seen = [], []

    def record(X, y):
        sizes.append(len(y))
        assert abs(X[:, 0].mean()) < 1e-9  # It was scaled on just these rows.
        return X, y

    class Watching(LogisticRegression):
        def fit(self, X, y):
            seen.append(X)
            return super().fit(X, y)

    table = raw()[["x1", "town", "member", "rare"]]
    remedies = ["SMOTE", ADASYN(), FunctionSampler(func=record)]
    study = compare(table, models=Watching(), remedies=remedies)
    assert (study.results["problem"] == "").all()
    assert sorted(set(sizes)) == [800, 1200]
    assert max(map(len, seen)) > 2000
    for X in seen:
        assert np.isin(X[:, 1:], [0, 1]).all()
        assert (X[:, -4:].sum(axis=1) == 1).all()


def test_a_failure_is_reported_and_the_others_go_on():
    models = {"near": KNeighborsClassifier(), "margin": LinearSVC()}
    results = compare(raw(), models=models, remedies="weighted").results
    assert results["problem"].tolist() == [
        "",
        "failed: ValueError: near takes no weights",
        "",
        "",
    ]
    assert results["f1"].notna().tolist() == [True, False, True, True]


def test_the_threshold_serves_the_costs_or_the_budget():
    table, costs = lab.simulate(6000, 0.1).frame, lab.Costs(false_alarm=1, miss=9)
    cheap = compare(table, costs=costs)
    assert cheap.model.threshold == approx(costs.threshold, abs=0.05)
    assert cheap.estimate.cost == approx(cheap.results["measure"][0])
    for options in ({"budget": 300}, {"budget": 0.05}, {"budget": 300, "costs": costs}):
        study = compare(table, **options)
        assert study.model.predict(table).mean() == approx(0.05, abs=0.004)
        assert study.estimate.flagged == approx(0.05, abs=0.004)


def test_intervals_count_customers_and_not_their_rows():
    base = lab.simulate(500, 0.1).frame.rename_axis("customer_id").reset_index()
    many = pd.concat([base] * 8, ignore_index=True).assign(noise=np.arange(4000) % 11)
    once, eight = (
        np.ptp(compare(t).estimate.intervals["roc_auc"]) for t in (base, many)
    )
    assert eight == approx(once, rel=0.3)


def test_any_n_jobs_gives_the_same():
    one, two = (compare(raw(), models=None, remedies="SMOTE", n_jobs=n) for n in (1, 2))
    pd.testing.assert_frame_equal(one.results, two.results, check_exact=True)
    assert (one.model.predict_proba(raw()) == two.model.predict_proba(raw())).all()


def test_it_shows_progress(capsys):
    lab.compare(raw(), "rare", models="linear", remedies=[], repeats=1)
    assert "20/20" in capsys.readouterr().out


def test_smotes_search_is_bounded():
    X = np.arange(9000.0)[:, None]
    search = SomeNeighbours(n_neighbors=3).fit(X)
    assert search.n_samples_fit_ <= 2000
    assert np.abs(search.kneighbors(X) - X).max() < 15


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_is_one_page_in_which_the_users_text_stays_text(tmp_path):
    table = (
        raw()
        .replace({"rare": {"fraud": NASTY}})
        .rename(columns={"rare": NASTY, "x1": "<b>"})
    )
    study = compare(
        table.assign(**{"<i>": table[NASTY]}),
        NASTY,
        models={"<u>": LogisticRegression()},
        random_state=7,
    )
    assert study.verdict[0].startswith(
        "'<i>' was left out, because it gives the answer away"
    )
    page = Page(
        study.save_report(tmp_path / "new/report.html").read_text(encoding="utf-8")
    )
    for each in (page, Page(study._repr_html_())):
        assert not each.tags & {"script", "b", "i", "u", "code"}
    assert [link[:22] for link in page.links] == ["data:image/png;base64,"]
    for words in (
        NASTY,
        "Verdict",
        "Audit",
        "undersampled",
        "scikit-learn 1.",
        "Seed 7",
    ):
        assert words in page.text
    with pytest.raises(ValueError, match=r"must end in \.html"):
        study.save_report(tmp_path / "data.csv")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"models": "tree"}, "one of: linear, boosting"),
        ({"models": LogisticRegression}, "Give a classifier"),
        ({"remedies": [LogisticRegression()]}, "Give a sampler"),
        ({"budget": 3}, "at least 10"),
        ({"models": LogisticRegression(C=-1)}, "No plain model.*'C' parameter"),
    ],
)
def test_bad_settings_name_the_cause(options, message):
    with pytest.raises(ValueError, match=message):
        compare(raw(), **options)
