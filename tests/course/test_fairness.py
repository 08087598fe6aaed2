"""Right answers pass in any natural form, and near misses do not."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import imbalance_lab as lab
from imbalance_lab.practice.answers import same
from tests.every import EXERCISES, case, every_exercise


def changed(exercise, change):
    """The right answer, with a change made to every number in it."""

    def each(value):
        if isinstance(value, tuple):
            return tuple(map(each, value))
        numeric = np.asarray(value).dtype.kind in "fi"
        return change(value) if numeric else value

    if exercise.cases:
        return lambda *given: each(exercise.answer(*given))
    return each(exercise.answer)


def first_result(exercise):
    return exercise.answer(*exercise.cases[0]) if exercise.cases else exercise.answer


NUMERIC = [e for e in EXERCISES if isinstance(first_result(e), int | float | np.number)]
every_number = pytest.mark.parametrize("exercise", [case(e.id, e) for e in NUMERIC])


@every_exercise
def test_rounding_passes(exercise):
    for places in (3, 4, 5):
        attempt = changed(exercise, lambda x, n=places: np.round(x, n))
        assert exercise.grade(attempt).status == "correct", places


@every_number
def test_other_kinds_of_number_pass(exercise):
    forms = [Fraction, Decimal, np.float32, np.atleast_1d, pd.Series, lambda x: [x]]
    for form in forms:
        attempt = changed(exercise, lambda x, form=form: form(float(x)))
        assert exercise.grade(attempt).status == "correct", form


@every_number
def test_a_near_miss_fails_and_the_reply_shows_a_difference(exercise):
    feedback = exercise.grade(changed(exercise, lambda x: x + 3 * exercise.tolerance))
    assert feedback.status == "wrong"
    shown = re.findall(r"(?:returned|result is) `(.*?)`", feedback.message)
    assert len(set(shown)) == len(shown)


def in_whole_people(recall, specificity, prevalence):
    ill = int(100_000 * prevalence)
    hits, false_alarms = int(ill * recall), int((100_000 - ill) * (1 - specificity))
    return hits / (hits + false_alarms)


def with_the_package(p, kept):
    return lab.correct_prior(p, trained_at=0.5, actual=kept / (1 + kept))


@pytest.mark.parametrize(
    ("id", "attempt"),
    [
        ("02.3", in_whole_people),
        ("03.3", lambda *given: round(lab.exercise("03.3").answer(*given), 1)),
        ("05.1", 0.15),
        ("05.1", 0.152),
        ("10.2", with_the_package),
        ("15.2", ("Total_bill", "discharge_ward")),
    ],
)
def test_natural_answers_pass(id, attempt):
    assert lab.exercise(id).grade(attempt).status == "correct"


@pytest.mark.parametrize(
    ("id", "attempt", "reply"),
    [
        ("04.2", 401, "Your answer was `401`"),
        ("04.2", 399, "Your answer was `399`"),
        ("00.1", 1.0, "Your answer was `1`"),
        ("01.1", 0.253, "Your answer was `0.253`"),
        ("05.1", 0.2, "Your answer was `0.2`"),
        ("03.1b", 0.5, "That is the ROC AUC"),
        ("07.2", 0.053, "Those are the odds"),
        ("13.2", 60, "as a percentage"),
        ("05.1", 15, "as a percentage"),
        ("02.2", lambda *c: 100 * lab.exercise("02.2").answer(*c), "as a percentage"),
        ("00.1", "99.8%", "5% is `0.05`"),
        ("00.1", "0.998", "without quotes"),
        ("00.1", (0, 998), "A comma makes separate values"),
        ("00.1", (20 / 10, 000), "A comma makes separate values"),
        ("04.1", lambda a, b, p: [a + p * (b - a)], "an array of 1 by 2, not 2 values"),
        ("01.2", lambda y: [0.8, 0.2], "2 values in a row, not one number"),
        ("05.3", lambda n, over, under: n * over, "Return 2 things"),
        ("15.2", "total_bill, discharge_ward", "each name in its own quotes"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(id, attempt, reply):
    feedback = lab.exercise(id).grade(attempt)
    assert feedback.status == "wrong"
    assert reply in feedback.message


@pytest.mark.parametrize(
    ("right", "given", "passes"),
    [(0.0021, 0.002, True), (0.0021, 0, False), (0.998, 1, False), (0.987, 0.99, True)],
)
def test_rounding_may_not_lose_the_rare_class(right, given, passes):
    assert same(given, right, 1e-6, rounded=True) is passes
