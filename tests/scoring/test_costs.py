import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from imbalance_lab import Costs


def test_elkans_example():
    assert Costs(false_alarm=1, miss=5).threshold == approx(1 / 6)


@given(st.floats(0.1, 99), st.floats(0.1, 99), st.floats(-9, 0), st.floats(-9, 0))
def test_flagging_and_passing_cost_the_same_at_the_threshold(alarm, miss, hit, passed):
    p = Costs(false_alarm=alarm, miss=miss, hit=hit, correct_pass=passed).threshold
    assert p * hit + (1 - p) * alarm == approx(p * miss + (1 - p) * passed, abs=1e-9)


def test_costs_must_be_named():
    with pytest.raises(TypeError, match="positional"):
        Costs(1, 20)


@pytest.mark.parametrize(
    ("miss", "message"),
    [(-20, "losses as positive"), (float("nan"), "finite"), ("20", "finite number")],
)
def test_senseless_costs_are_refused(miss, message):
    with pytest.raises(ValueError, match=message):
        Costs(false_alarm=1, miss=miss)
