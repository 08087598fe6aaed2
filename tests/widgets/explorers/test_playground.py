"""SamplerPlayground: its numbers, worked out afresh, and its words."""

import pytest
from imblearn.over_sampling import SMOTE
from imblearn.utils.testing import all_estimators
from pytest import approx
from sklearn import metrics

import imbalance_lab as lab
from imbalance_lab.widgets.explorers import plane
from imbalance_lab.widgets.explorers.samplers import SAMPLERS
from tests.widgets.examples import (
    labels,
    make,
)

pytestmark = pytest.mark.slow


def test_its_numbers_are_right():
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


def test_its_labels_and_sentence_say_what_it_shows():
    explorer = make("SamplerPlayground", sampler="RandomUnderSampler", ratio=0.5)
    heading, *bars = labels(explorer)
    assert heading == "Now 100 common and 50 rare"
    assert bars[3:] == [f"{value:.2f}" for value in list(explorer.numbers.values())[2:]]
    assert f"Recall at 0.5 went from {bars[0]} to {bars[3]}" in explorer.summary
    assert float(bars[0]) < float(bars[3])


def test_it_has_every_numeric_sampler():
    wanted = {kind for _, kind in all_estimators(type_filter="sampler")}
    offered = {type(build()) for build, *_ in SAMPLERS.values()}
    missing = {kind.__name__ for kind in wanted - offered}
    assert missing <= {"SMOTEN", "SMOTENC", "FunctionSampler", "MSMOTE"}
    assert {lab.MSMOTE, lab.ClusterOverSampler} <= offered


def test_every_sampler_works_on_the_opening_data():
    playground = make("SamplerPlayground")
    for name in SAMPLERS:
        playground.controls["sampler"].value = name
        assert playground.summary.startswith(f"{name} turned 450 common and 50 rare")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"sampler": "BorderlineSMOTE", "data": "apart"},
            "silently did nothing. It st",
        ),
        (
            {"sampler": "TomekLinks", "data": "apart"},
            "silently did nothing. It removes",
        ),
        ({"sampler": "ADASYN", "data": "apart"}, "refused these rows. It works where"),
        (
            {"sampler": "KMeansSMOTE", "data": "overlap", "neighbours": 20},
            "No cluster holds",
        ),
        ({"sampler": "NearMiss-3", "ratio": 0.15}, "shortlist"),
    ],
)
def test_it_says_why_a_sampler_fails(settings, message):
    assert message in make("SamplerPlayground", **settings).summary


def test_controls_that_a_sampler_lacks_are_greyed_out():
    controls = make("SamplerPlayground", sampler="AllKNN").controls
    assert (controls["ratio"].disabled, controls["neighbours"].disabled) == (
        True,
        False,
    )
