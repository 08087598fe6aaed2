import numpy as np
import pytest
from sklearn.covariance import EllipticEnvelope
from sklearn.ensemble import IsolationForest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, make_scorer
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV
from sklearn.neighbors import LocalOutlierFactor
from sklearn.pipeline import make_pipeline
from sklearn.svm import OneClassSVM
from sklearn.utils.estimator_checks import parametrize_with_checks

import imbalance_lab as lab

DATA = lab.simulate(600, 0.1, separation=6)
FOREST = IsolationForest(n_estimators=20, random_state=0)


@parametrize_with_checks([lab.AnomalyClassifier(FOREST)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "names", [(0, 1), ("legit", "fraud"), ("fine", "worn"), (1, -1)]
)
@pytest.mark.parametrize(
    "detector", [FOREST, OneClassSVM(), LocalOutlierFactor(), EllipticEnvelope()]
)
def test_scores_point_the_right_way_for_any_labels(detector, names):
    y = np.array(names)[DATA.y]
    model = lab.AnomalyClassifier(detector).fit(DATA.X, y)
    assert lab.Sweep(DATA.y, model.anomaly_score(DATA.X)).roc_auc > 0.95
    assert (model.predict(DATA.X)[DATA.y == 1] == names[1]).all()
    assert list(model.feature_names_in_) == ["x1", "x2"]
    assert not hasattr(model, "predict_proba")

    search = GridSearchCV(model, {"pos_label": [None]}, scoring="roc_auc", cv=2)
    assert search.fit(DATA.X, y).best_score_ > 0.95
    f1 = make_scorer(f1_score, pos_label=names[1])
    tuned = TunedThresholdClassifierCV(model, scoring=f1, cv=2).fit(DATA.X, y)
    assert f1(tuned, DATA.X, y) > 0.7


def test_the_detector_sees_only_common_rows():
    model = lab.AnomalyClassifier(LocalOutlierFactor()).fit(DATA.X, DATA.y)
    assert model.detector_.n_samples_fit_ == 540
    assert not model.detector.novelty


def test_a_pipeline_prepares_its_own_rows():
    X = DATA.X.assign(age=[np.nan, 1] * 300)
    model = lab.AnomalyClassifier(make_pipeline(SimpleImputer(), LocalOutlierFactor()))
    assert model.fit(X, DATA.y).score(X, DATA.y) > 0.9


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (DATA.X.assign(town="Leeds"), DATA.y, r"text or dates: \['town'\]"),
        (DATA.X.assign(age=np.nan), DATA.y, r"NaN.*\['age'\]"),
        (DATA.X, DATA.y * 0, "no rare rows"),
        (DATA.X, np.arange(600) % 3, "y == rare_label"),
    ],
)
def test_bad_input_names_the_cause(X, y, message):
    with pytest.raises(ValueError, match=message):
        lab.AnomalyClassifier(FOREST).fit(X, y)


def test_a_classifier_is_no_detector():
    with pytest.raises(TypeError, match="not an outlier detector"):
        lab.AnomalyClassifier(LogisticRegression()).fit(DATA.X, DATA.y)
