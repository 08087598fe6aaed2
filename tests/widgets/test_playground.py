import pytest
from imblearn.utils.testing import all_estimators

import imbalance_lab as lab
from imbalance_lab.widgets.samplers import SAMPLERS
from tests.widgets.examples import make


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
