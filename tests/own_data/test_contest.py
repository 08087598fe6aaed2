"""The contest, from the table to the recommended candidate."""

import numpy as np
import pandas as pd
import pytest
from imblearn import FunctionSampler
from imblearn.over_sampling import ADASYN, SMOTENC
from pytest import approx
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC

import imbalance_lab as lab
from imbalance_lab.own_data.contest.choice import winning_remedy
from imbalance_lab.own_data.contest.standings import standings
from imbalance_lab.own_data.goal import Goal, Prices
from imbalance_lab.own_data.portable.steps import QuantileBins, SomeNeighbours
from tests.own_data.tables import compare, known, plain, raw

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]
SETTLED = {"groups": False, "time": False}


def test_the_default_contest():
    study = lab.compare(raw(), "rare", repeats=1, progress=False)
    assert (study.pos_label, study.n_rows, study.n_positive) == ("fraud", 1500, 120)
    assert study.results["remedy"].unique().tolist() == [
        *("plain", "weighted", "oversampled", "SMOTE", "undersampled", "detector")
    ]
    assert (study.results["problem"] == "").all()
    assert (study.questions, study.winner) == ([], None)
    assert "No remedy clearly beats the plain model" in repr(study)
    assert "such as 'free'" in " ".join(study.notes)


@pytest.mark.parametrize(("n_rows", "n_folds"), [(5000, 10), (5001, 5)])
def test_a_small_table_gets_two_rounds_of_folds(n_rows, n_folds):
    study = compare(plain(n_rows), repeats=None, **SETTLED)
    assert len(study.folds) == n_folds


WOBBLE = np.tile([-0.01, 0.01], 5)


def winner(goal, **measures):
    """From ten folds' measures for a plain model and some remedies."""
    rows = [("m", r, k, v, 0) for r in measures for k, v in enumerate(measures[r])]
    folds = pd.DataFrame(
        rows, columns=["model", "remedy", "fold", "measure", "seconds"]
    )
    return list(measures)[winning_remedy(standings(folds, goal, 0.2)) or 0]


def test_a_lower_cost_wins_and_a_higher_f1():
    folds = {"plain": 0.5 + 0 * WOBBLE, "lower": 0.3 + WOBBLE, "higher": 0.7 + WOBBLE}
    assert winner(Goal(), **folds) == "higher"
    assert winner(Goal(Prices(1, 5, 0, 0)), **folds) == "lower"


@pytest.mark.parametrize(
    ("lead", "n_others", "wins"),
    [(0.012, 0, True), (0.011, 0, False), (0.015, 9, False)],
)
def test_a_lead_must_be_beyond_luck_and_more_so_among_many(lead, n_others, wins):
    folds = {"plain": 0.5 + 0 * WOBBLE, "ahead": 0.5 + lead + WOBBLE}
    folds |= {f"other {n}": 0.5 + WOBBLE for n in range(n_others)}
    assert (winner(Goal(), **folds) == "ahead") == wins


def test_with_45_events_the_linear_model_stands():
    tables = (known("600 patients", seed)[0] for seed in range(12))
    studies = [
        compare(table, models=["boosting", "linear"], **SETTLED) for table in tables
    ]
    assert sum(study.recommended[0] == "boosting" for study in studies) <= 1
    assert sum(study.worth_using is False for study in studies) <= 1


def test_boosting_is_chosen_where_it_clearly_ranks_better():
    study = compare(known("interactions")[0], models=None, **SETTLED)
    assert study.recommended == ("boosting", "plain")


def test_an_open_question_does_not_cost_the_model_that_the_other_answer_needs():
    study = compare(known("sorted by amount")[0], models=None)
    assert [question.code for question in study.questions][:1] == ["time"]
    assert study.recommended == ("boosting", "plain")


def test_lesson_14s_stored_folds_are_still_what_compare_gives():
    data, key = lab.load("thyroid"), "model == 'linear' and remedy == 'plain'"
    again = compare(data.X.assign(rare=data.y), repeats=3).folds
    stored = lab.stored_contest().query(f"table == 'thyroid' and {key}")
    assert again["f1"].to_numpy() == approx(stored["f1"].to_numpy(), abs=1e-4)


def test_a_real_win_is_found_and_its_probabilities_are_repaired():
    rng, y = np.random.default_rng(0), np.arange(5000) < 100
    X = rng.normal(size=(5000, 5))
    X[y, 0] += 3
    X[-25:, 0] = 50
    table = pd.DataFrame(X).assign(rare=y).sample(frac=1, random_state=0)
    study = lab.compare(table, "rare", models=["linear"], progress=False)
    assert study.winner in ("weighted", "oversampled", "SMOTE", "undersampled")
    assert "A remedy wins" in repr(study)
    assert study.estimate.f1 > 0.4
    assert study.model.predict_proba(table)[:, 1].mean() == approx(0.02, abs=0.005)


def test_noise_seldom_has_a_winner_and_the_estimate_is_not_flattered():
    entrants = {
        "models": ["linear", KNeighborsClassifier(5), KNeighborsClassifier(15)],
        "remedies": ["oversampled", "SMOTE", "undersampled"],
    }
    studies = []
    for seed in range(30):
        table = lab.simulate(400, 0.1, separation=0, random_state=seed).frame
        studies.append(compare(table, random_state=seed, **entrants, **SETTLED))
    assert sum(study.winner is not None for study in studies) <= 3
    assert np.mean([s.results["roc_auc"].max() for s in studies]) > 0.53
    assert np.mean([s.estimate.roc_auc for s in studies]) < 0.52
    assert sum(study.worth_using is True for study in studies) <= 3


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


def numbers_only(table):
    return table[["x1"]]


@pytest.mark.parametrize(
    "own",
    [
        make_pipeline(
            make_column_transformer(
                (OneHotEncoder(), ["town"]), (StandardScaler(), ["x1"])
            ),
            LogisticRegression(),
        ),
        make_pipeline(FunctionTransformer(numbers_only), LogisticRegression()),
    ],
    ids=["by a ColumnTransformer", "in a function"],
)
def test_a_pipeline_that_names_its_columns_gets_them_raw(own):
    study = compare(raw(), models={"mine": own}, remedies=["weighted", "SMOTE"])
    assert (study.results["problem"] == "").all()
    alone = own.fit(raw(), raw()["rare"] == "fraud").predict_proba(raw())
    assert study.model.pipeline_.predict_proba(raw()) == approx(alone)


def test_a_pipeline_that_needs_a_doubted_column_is_told_how_to_get_it():
    own = make_pipeline(
        make_column_transformer(("passthrough", ["a", "later"])), LogisticRegression()
    )
    with pytest.raises(ValueError, match=r"did not get \['later'\].*keep="):
        compare(known("a leak on rare rows")[0], models=own)


def test_a_failure_is_reported_and_the_others_go_on():
    models = {"near": KNeighborsClassifier(), "margin": LinearSVC()}
    results = compare(raw(), models=models, remedies="weighted").results
    failure = "failed: ValueError: near takes no weights"
    assert results["problem"].tolist() == ["", failure, "", ""]
    assert results["f1"].notna().tolist() == [True, False, True, True]


def test_the_threshold_serves_the_costs_or_the_budget():
    table, costs = lab.simulate(6000, 0.1).frame, lab.Costs(false_alarm=1, miss=9)
    cheap = compare(table, costs=costs)
    assert cheap.model.threshold == costs.threshold
    assert cheap.estimate.cost == approx(cheap.results["measure"][0], rel=0.1)
    for options in ({"budget": 300}, {"budget": 0.05}, {"budget": 300, "costs": costs}):
        study = compare(table, **options)
        assert study.model.predict(table).mean() == approx(0.05, abs=0.004)
        assert study.estimate.flagged == approx(0.05, abs=0.004)


def test_any_n_jobs_gives_the_same():
    one, two = (compare(raw(), models=None, remedies="SMOTE", n_jobs=n) for n in (1, 2))
    pd.testing.assert_frame_equal(one.results, two.results, check_exact=True)
    assert (one.model.predict_proba(raw()) == two.model.predict_proba(raw())).all()


def test_it_shows_progress(capsys):
    lab.compare(raw(), "rare", models="linear", remedies=[], repeats=1)
    assert "20/20" in capsys.readouterr().out


@pytest.mark.parametrize(("n_rows", "n_searched"), [(2000, 2000), (2002, 1001)])
def test_smotes_search_is_bounded(n_rows, n_searched):
    X = np.arange(float(n_rows))[:, None]
    search = SomeNeighbours(n_neighbors=3).fit(X)
    assert search.n_samples_fit_ == n_searched
    assert np.abs(search.kneighbors(X) - X).max() <= 5


def test_binning_first_changes_nothing_where_boosting_has_a_bin_for_each_value():
    X = plain().round(1)
    y, boosting = X.pop("rare"), HistGradientBoostingClassifier(class_weight="balanced")
    alone = boosting.fit(X, y).predict_proba(X)
    binned = make_pipeline(QuantileBins(), boosting).fit(X.to_numpy(), y)
    assert binned.predict_proba(X.to_numpy()) == approx(alone)
    assert QuantileBins().fit_transform(plain().to_numpy()).max() == 254


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"models": "tree"}, "one of: linear, boosting"),
        ({"models": LogisticRegression}, "Give a classifier"),
        ({"remedies": [LogisticRegression()]}, "Give a sampler"),
        ({"remedies": SMOTENC([0])}, "categorical_features picks out columns"),
        ({"current": "town"}, "needs two values, or numbers"),
        ({"budget": 9}, "at least 10"),
        ({"models": LogisticRegression(C=-1)}, "No plain model.*'C' parameter"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_bad_settings_name_the_cause(options, message):
    with pytest.raises(ValueError, match=message):
        compare(raw(), **options)
